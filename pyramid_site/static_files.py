"""Collects static files into the data folder, and serves them."""

import shutil
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.handlers import ASGIStaticFilesHandler
from django.core.management import call_command
from servestatic import ServeStaticASGI

from frontend.storage import COMPLETE_MARK, is_serving_collected

# Pages left open across an upgrade still load their own release's modules.
_RELEASES_KEPT = 3


def collect() -> None:
    mark = settings.STATIC_ROOT / COMPLETE_MARK
    if not mark.exists():
        shutil.rmtree(settings.STATIC_ROOT, ignore_errors=True)
        call_command("collectstatic", interactive=False, verbosity=0)
    mark.touch()
    marks = settings.STATIC_ROOT.parent.glob(f"*/{COMPLETE_MARK}")
    for old in sorted(marks, key=lambda path: path.stat().st_mtime)[:-_RELEASES_KEPT]:
        shutil.rmtree(old.parent)


def with_static_files(application: Any) -> Any:
    if not is_serving_collected():
        return ASGIStaticFilesHandler(application)
    root = settings.STATIC_ROOT.parent
    return ServeStaticASGI(application, root, "static/", immutable_file_test=r"^/static/")
