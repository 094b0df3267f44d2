"""Flattens drawings into a few plain paths.

A browser builds and paints every element of every card on the table, and each transform costs it
more again. So parts are moved into place here, and neighbours in the same paint become one path.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import svgelements

_KINDS = {
    "path": svgelements.Path,
    "rect": svgelements.Rect,
    "circle": svgelements.Circle,
    "ellipse": svgelements.Ellipse,
}
_LENGTHS = ("stroke-width", "stroke-dasharray", "stroke-dashoffset")


class Shape(NamedTuple):
    outline: svgelements.Path
    paint: dict[str, str]


class Parts:
    def __init__(self, path: Path) -> None:
        elements = ElementTree.parse(path).iter()  # noqa: S314 (Our own drawing.)
        self._by_id = {element.get("id"): element for element in elements}

    def place(self, name: str, transform: str = "", **paint: str) -> list[Shape]:
        inherited = {key.replace("_", "-"): value for key, value in paint.items()}
        return list(self._shapes(self._by_id[name], svgelements.Matrix(transform), inherited))

    def _shapes(
        self, element: ElementTree.Element, matrix: svgelements.Matrix, paint: dict[str, str]
    ) -> Iterator[Shape]:
        kind, attributes = element.tag.rpartition("}")[2], element.attrib
        matrix = svgelements.Matrix(attributes.get("transform", "")) * matrix
        own = {
            key: value for key, value in attributes.items() if key.startswith(("fill", "stroke"))
        }
        paint = paint | own
        if kind in _KINDS:
            outline = svgelements.Path(_KINDS[kind](attributes).segments(transformed=False))
            yield Shape(abs(outline * matrix), _scaled(paint, abs(matrix.determinant) ** 0.5))
        else:
            for child in [self._by_id[attributes["href"][1:]]] if kind == "use" else element:
                yield from self._shapes(child, matrix, paint)


def both_ways(half: list[Shape], turn: str) -> list[Shape]:
    """Each shape is followed by its turned copy, so that the two are written as one."""
    matrix = svgelements.Matrix(turn)
    return [each for it in half for each in (it, Shape(abs(it.outline * matrix), it.paint))]


def write_paths(shapes: list[Shape]) -> str:
    return "".join(
        '<path{} d="{}"/>'.format(
            "".join(f' {key}="{value}"' for key, value in paint.items()),
            "".join(_path_data(shape.outline) for shape in run),
        )
        for paint, run in groupby(shapes, key=lambda shape: shape.paint)
    )


def _scaled(paint: dict[str, str], scale: float) -> dict[str, str]:
    def times(lengths: str) -> str:
        return " ".join(f"{round(float(each) * scale, 3):g}" for each in lengths.split())

    return {key: times(value) if key in _LENGTHS else value for key, value in paint.items()}


def _path_data(outline: svgelements.Path) -> str:
    """Relative after its first point, so that a repeated pip is repeated text, and compresses."""
    path = "M" + outline.d(relative=True)[1:]
    short = re.sub(r"-?[\d.]+(E-\d+)?", lambda found: f"{round(float(found[0]), 2) + 0:g}", path)
    return re.sub(r" ?([A-Za-z-]) ?", r"\1", short.replace(",", " "))
