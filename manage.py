#!/usr/bin/env python3
"""Django's usual entry point. It is the `pyramid` command."""

from pyramid_site.cli import main

if __name__ == "__main__":
    main()
