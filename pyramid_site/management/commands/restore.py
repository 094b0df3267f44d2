"""`pyramid restore FILE`."""

from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from pyramid_site.backups import plain_errors, restore_backup


class Command(BaseCommand):
    help = "Loads a backup into a site that has no players and is not running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a file made by `pyramid backup`")

    def handle(self, *args: Any, **options: Any) -> None:
        with plain_errors(options["file"]):
            restore_backup(options["file"])
        self.stdout.write("Restored. Start the site with `pyramid serve`.")
