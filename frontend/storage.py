"""Minifies and compresses our own static files as they are collected."""

from pathlib import Path
from typing import Any

import rcssmin
import rjsmin
from servestatic.storage import CompressedStaticFilesStorage

COMPLETE_MARK = ".complete"

_MINIFIERS = {".js": rjsmin.jsmin, ".css": rcssmin.cssmin}


class MinifiedStorage(CompressedStaticFilesStorage):  # type: ignore[misc]
    def post_process(self, paths: dict[str, Any], dry_run: bool = False, **options: Any) -> Any:
        if dry_run:
            return
        own = {name: source for name, source in paths.items() if not name.startswith("admin/")}
        for name in own:
            path = Path(self.path(name))
            if minify := _MINIFIERS.get(path.suffix):
                path.write_text(minify(path.read_text(encoding="utf-8")), encoding="utf-8")
        yield from super().post_process(own, dry_run, **options)
        Path(self.path(COMPLETE_MARK)).touch()
