"""The static files as a whole: their fingerprint, and which modules import which."""

import hashlib
import posixpath
import re
from functools import cache
from pathlib import Path

import django
from django.conf import settings

SOURCE = Path(__file__).parent / "static"

STATIC_IMPORT = re.compile(r'^import\s[^"]*"(\.[^"]+)";$', re.MULTILINE)
_ANY_IMPORT = re.compile(r'(?:^import\s[^"]*|\simport\()"(\.[^"]+)"', re.MULTILINE)


def fingerprint() -> str:
    digest = hashlib.sha256(django.__version__.encode())  # Django's admin has files here too.
    for path in sorted(SOURCE.rglob("*.*")):
        digest.update(path.relative_to(SOURCE).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:10]


def static_url(path: str) -> str:
    return f"{settings.STATIC_URL}{path}"


def source_of(name: str) -> str:
    return (SOURCE / name).read_text(encoding="utf-8")


def resolve(target: str, within: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(within), target))


@cache
def running_order(module: str) -> tuple[str, ...]:
    """Every module that must load before this one can run, and then the module itself."""
    direct = (resolve(target, module) for target in STATIC_IMPORT.findall(source_of(module)))
    return (*dict.fromkeys(each for name in direct for each in running_order(name)), module)


def reachable_from(module: str) -> set[str]:
    """The module and all that it imports, directly or not, dynamic imports included."""
    found, waiting = set(), [module]
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += (resolve(target, name) for target in _ANY_IMPORT.findall(source_of(name)))
    return found
