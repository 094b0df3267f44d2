"""Joins, minifies and compresses our own static files as they are collected."""

from pathlib import Path
from typing import Any

import rcssmin
import rjsmin
from servestatic.storage import CompressedStaticFilesStorage

from frontend.joining import joined_script, joined_sheet

COMPLETE_MARK = ".complete"

_STEPS = {".js": (joined_script, rjsmin.jsmin), ".css": (joined_sheet, rcssmin.cssmin)}


class MinifiedStorage(CompressedStaticFilesStorage):  # type: ignore[misc]
    def post_process(self, paths: dict[str, Any], dry_run: bool = False, **options: Any) -> Any:
        if dry_run:
            return
        own = {name: source for name, source in paths.items() if not name.startswith("admin/")}
        for name in own:
            path = Path(self.path(name))
            if path.suffix in _STEPS:
                join, minify = _STEPS[path.suffix]
                path.write_text(minify(join(Path(name).as_posix())), encoding="utf-8")
        yield from super().post_process(own, dry_run, **options)
        Path(self.path(COMPLETE_MARK)).touch()
