"""`pyramid move`."""

from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from pyramid_site.backups import plain_errors
from pyramid_site.moving import leave_behind, move
from pyramid_site.server.preparation import alone_in_data_folder


class Command(BaseCommand):
    help = (
        "After a start was refused for a new DATABASE_URL or REDIS_URL, brings the players and "
        "the games in progress over. Stop the site on every host first."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--leave-behind",
            action="store_true",
            help="move nothing, and let the site start anyway",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        with plain_errors(settings.DATA_DIR), alone_in_data_folder():
            if options["leave_behind"]:
                leave_behind()
            else:
                for step in move():
                    self.stdout.write(step)
        self.stdout.write("Start the site again, with its new settings.")
