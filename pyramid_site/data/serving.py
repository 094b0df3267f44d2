"""Tells whether a site is being served from the data folder."""

import fcntl
import os

from django.conf import settings

_LOCK_FILE = "serving.lock"


def mark_as_served() -> None:
    """Takes a lock that lasts until this process ends, however it ends."""
    fcntl.flock(
        os.open(settings.DATA_DIR / _LOCK_FILE, os.O_RDWR | os.O_CREAT, 0o600), fcntl.LOCK_SH
    )


def is_served() -> bool:
    with (settings.DATA_DIR / _LOCK_FILE).open("a") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False
