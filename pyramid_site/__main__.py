"""`python -m pyramid_site`: the `pyramid` command."""

from pyramid_site.cli import main

if __name__ == "__main__":
    main()
