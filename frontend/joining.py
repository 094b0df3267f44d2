"""Joins the table's modules into one file, and a style sheet with its imports, when collecting.

Compressed apart they weigh a quarter more, and take several round trips on a poor network. The
sources run as they are too, which is how `runserver` serves them.
"""

import posixpath
import re

from frontend.assets import STATIC_IMPORT, resolve, running_order, source_of

JOINED = "js/ui/joined.js"

_CSS_IMPORT = re.compile(r'^@import "(.+)";$', re.MULTILINE)


def joined_script(name: str) -> str:
    members = running_order(JOINED)
    if name == JOINED:
        return "".join(STATIC_IMPORT.sub("", source_of(member)) for member in members)
    joined = posixpath.relpath(JOINED, posixpath.dirname(name))

    def redirect(line: re.Match[str]) -> str:
        is_member = resolve(line[1], name) in members
        return line[0].replace(line[1], f"./{joined}") if is_member else line[0]

    return STATIC_IMPORT.sub(redirect, source_of(name))


def joined_sheet(name: str) -> str:
    return _CSS_IMPORT.sub(lambda line: source_of(resolve(line[1], name)), source_of(name))


def downloads_for(module: str) -> list[str]:
    """The collected files that a module needs, with itself last."""
    members = running_order(JOINED)
    return list(dict.fromkeys(JOINED if it in members else it for it in running_order(module)))
