"""`pyramid backup FILE`."""

from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from pyramid_site.backups import plain_errors, write_backup


class Command(BaseCommand):
    help = "Saves the secret, the database and the games in progress. The site can keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="the .tar.gz file to write")

    def handle(self, *args: Any, **options: Any) -> None:
        with plain_errors(options["file"]):
            write_backup(options["file"])
        self.stdout.write(f"Saved {options['file']}. It holds the site's secret: keep it private.")
