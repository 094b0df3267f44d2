"""Reads the number of the page that a list is asked for."""

from games.refusals import Reason, Refused

_LONGEST_NUMBER = 7


def parse_page(typed: str) -> int:
    page = typed.strip() or "1"
    if not (page.isascii() and page.isdigit() and len(page) <= _LONGEST_NUMBER and int(page)):
        raise Refused(Reason.BAD_OPTION, "The page must be a whole number, from 1.")
    return int(page)
