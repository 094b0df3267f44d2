"""Reads the operator's logo from the data folder, and makes it fit to serve."""

import hashlib
import io
import logging
from functools import cache
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from django.conf import settings

logger = logging.getLogger(__name__)

PNG, SVG = "image/png", "image/svg+xml"
SMALL_PIXELS, LARGE_PIXELS = 96, 512
MOST_BYTES, MOST_SVG_BYTES, MOST_PIXELS = 10_000_000, 100_000, 25_000_000

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_SUFFIXES = (".svg", ".png", ".jpg", ".jpeg", ".webp", ".gif")
_NOT_AN_IMAGE = "it is not a whole PNG, JPEG, WebP, GIF or SVG image"
_TOO_MANY_PIXELS = f"it has over {MOST_PIXELS:,} pixels"


class Picture(NamedTuple):
    name: str
    """Made from its content, so that it can be cached for good."""
    content: bytes
    media_type: str
    sizes: str


class Logo(NamedTuple):
    small: Picture
    large: Picture


class _Unusable(Exception):
    pass


@cache
def site_logo() -> Logo | None:
    """A bad logo is named in the log, and is no reason to keep the site down."""
    files = sorted(settings.DATA_DIR.glob("[Ll][Oo][Gg][Oo].*"))
    files = [file for file in files if file.suffix.lower() in _SUFFIXES] or files
    try:
        if len(files) > 1:
            raise _Unusable("there is more than one")
        return _read(files[0]) if files else None
    except _Unusable as cause:
        logger.warning("not showing the logo %s: %s", ", ".join(map(str, files)), cause)
        return None


def _read(file: Path) -> Logo:
    is_svg = file.suffix.lower() == ".svg"
    most = MOST_SVG_BYTES if is_svg else MOST_BYTES
    try:
        if file.stat().st_size > most:
            raise _Unusable(f"it has over {most:,} bytes")
        content = file.read_bytes()
    except OSError as error:
        raise _Unusable(f"it cannot be read ({error.strerror})") from None
    return _from_svg(content) if is_svg else _from_bitmap(content)


def _from_svg(content: bytes) -> Logo:
    try:
        root = ElementTree.fromstring(content)  # noqa: S314 - the operator's own file
    except (ElementTree.ParseError, ValueError, LookupError):
        raise _Unusable(_NOT_AN_IMAGE) from None
    if root.tag != "{http://www.w3.org/2000/svg}svg":
        raise _Unusable(_NOT_AN_IMAGE)
    for element in root.iter():
        if element.tag.endswith("}script") or any(key.startswith("on") for key in element.attrib):
            raise _Unusable("it holds a script")
    picture = Picture(_name(content, "svg"), content, SVG, "any")
    return Logo(picture, picture)


def _from_bitmap(content: bytes) -> Logo:
    from PIL import Image, ImageOps  # Here, so that a site with no logo never loads it.

    try:
        with Image.open(io.BytesIO(content), formats=_FORMATS) as opened:
            if opened.width * opened.height > MOST_PIXELS:
                raise _Unusable(_TOO_MANY_PIXELS)
            image = ImageOps.exif_transpose(opened).convert("RGBA")
        image.info.clear()
        squares = {pixels: io.BytesIO() for pixels in (SMALL_PIXELS, LARGE_PIXELS)}
        for pixels, file in squares.items():
            ImageOps.pad(image, (pixels, pixels)).save(file, "PNG")
    except Image.DecompressionBombError:
        raise _Unusable(_TOO_MANY_PIXELS) from None
    except (OSError, SyntaxError, ValueError):
        raise _Unusable(_NOT_AN_IMAGE) from None
    return Logo(*(_png(file.getvalue(), pixels) for pixels, file in squares.items()))


def _png(content: bytes, pixels: int) -> Picture:
    return Picture(_name(content, "png"), content, PNG, f"{pixels}x{pixels}")


def _name(content: bytes, suffix: str) -> str:
    return f"{hashlib.sha256(content).hexdigest()[:10]}.{suffix}"
