"""The static files as a whole: their fingerprint, and which modules import which."""

import hashlib
import posixpath
import re
from functools import cache
from pathlib import Path

import django
from django.conf import settings

SOURCE = Path(__file__).parent / "static"

_STATIC_IMPORT = re.compile(r'^import\s[^"]*"(\.[^"]+)";', re.MULTILINE)


def fingerprint() -> str:
    digest = hashlib.sha256(django.__version__.encode())  # Django's admin has files here too.
    for path in sorted(SOURCE.rglob("*.*")):
        digest.update(path.relative_to(SOURCE).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:10]


def static_url(path: str) -> str:
    return f"{settings.STATIC_URL}{path}"


@cache
def imports_of(module: str) -> frozenset[str]:
    """Every module that must load before this one can run."""
    targets = _STATIC_IMPORT.findall((SOURCE / module).read_text(encoding="utf-8"))
    direct = {posixpath.normpath(posixpath.join(posixpath.dirname(module), t)) for t in targets}
    return frozenset(direct.union(*map(imports_of, direct)))
