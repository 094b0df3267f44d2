"""Joins, minifies and compresses our own static files as they are collected."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import rcssmin
import rjsmin
from django.conf import settings
from servestatic.storage import CompressedStaticFilesStorage

from frontend.joining import joined_script, joined_sheet
from frontend.script_words import with_numbered_keys

COMPLETE_MARK = ".complete"

_STEPS: dict[str, Callable[[str], str]] = {
    ".js": lambda name: rjsmin.jsmin(with_numbered_keys(joined_script(name))),
    ".css": lambda name: rcssmin.cssmin(joined_sheet(name)),
}


@cache
def is_serving_collected() -> bool:
    """False if the sources are served instead: under `runserver`, or if none were collected."""
    return not settings.DEBUG and (settings.STATIC_ROOT / COMPLETE_MARK).exists()


class MinifiedStorage(CompressedStaticFilesStorage):  # type: ignore[misc]
    def post_process(self, paths: dict[str, Any], dry_run: bool = False, **options: Any) -> Any:
        if dry_run:
            return
        own = {name: source for name, source in paths.items() if not name.startswith("admin/")}
        for name in own:
            path = Path(self.path(name))
            if prepare := _STEPS.get(path.suffix):
                path.write_text(prepare(Path(name).as_posix()), encoding="utf-8")
        yield from super().post_process(own, dry_run, **options)
        Path(self.path(COMPLETE_MARK)).touch()
