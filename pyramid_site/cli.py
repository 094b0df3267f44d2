"""The `pyramid` command: `serve`, `solve`, and every Django management command."""

import os
import sys
from importlib.metadata import version

from pyramid_site.interpreter import collect_less_often

_USAGE = """usage: pyramid COMMAND [OPTIONS]

  serve            Serve the game, by default at http://127.0.0.1:8000
  solve FILE       Say whether decks can be won, and how
  backup FILE      Save the databases and the secret
  restore FILE     Load a backup into an empty site
  move             Bring players and games over to a new DATABASE_URL or REDIS_URL
  hide PLAYER      Hide a name or a result from the leaderboards
  createsuperuser  Make an admin, which turns on /admin/
  help             List Django's commands, which all work here

Add --help to a command for its options."""
_CHANGING_THE_SITE = ("hide", "createsuperuser", "changepassword")
# Only these commands' queries have the usual deadline. Others, such as `dumpdata`, may take long.
_BRIEF_COMMANDS = (*_CHANGING_THE_SITE, "showmigrations", "runserver")


def main() -> None:
    # Each command imports only what it needs, so `solve` starts at once and makes no data folder.
    command, arguments = "".join(sys.argv[1:2]), sys.argv[2:]
    if command in ("", "-h", "--help"):
        print(_USAGE)
    elif command == "--version":
        print(version("pyramid-solitaire"))
    elif command == "solve":
        from pyramid_site.solve_command import solve_command

        sys.exit(solve_command(arguments))
    else:
        _run_with_settings(command, arguments)


def _run_with_settings(command: str, arguments: list[str]) -> None:
    collect_less_often()
    from games.runtime.child_setup import end_all
    from pyramid_site.environment import StartupError

    os.environ["DJANGO_SETTINGS_MODULE"] = "pyramid_site.settings"
    try:
        if command == "serve":
            from pyramid_site.server.serve import serve

            serve(arguments)
            return
        if command == "runserver":
            from pyramid_site.server.preparation import prepare_for_development

            prepare_for_development()
        _run_django_command(command, arguments)
    except StartupError as error:
        sys.exit(f"pyramid: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        end_all()  # `runserver` never tells the worker to stop.


def _run_django_command(command: str, arguments: list[str]) -> None:
    from django.conf import settings
    from django.core.management import execute_from_command_line

    from games.runtime.sql_deadlines import long_job
    from pyramid_site.data.connecting import plain_database_errors
    from pyramid_site.server.preparation import migrating, require_the_sites_database

    is_for_real = not {"-h", "--help"} & set(arguments)
    if command in _CHANGING_THE_SITE and is_for_real:
        require_the_sites_database()
    if command == "migrate" and is_for_real:
        with migrating():
            execute_from_command_line()
    elif command in _BRIEF_COMMANDS:
        with plain_database_errors(settings.DATABASE_URL):
            execute_from_command_line()
    else:
        with long_job():
            execute_from_command_line()
