"""The server and the scripts draw the same emblem for a tag."""

import random
import re

from frontend.pictures import emblem
from games.codes import ALPHABET
from tests.support.processes import ROOT

DRAW_EACH = """async ([module, tags]) => {
    const { drawEmblem } = await import(module);
    return tags.map((tag) => drawEmblem({ tag }).outerHTML);
}"""


def parts(markup):
    return re.search(r'class="(.*?)"', markup)[1].split(), re.findall(r"svg#(\w+)", markup)


def test_both_sides_agree_and_every_part_exists(page):
    chance = random.Random(1)
    tags = ["", *("".join(chance.choices(ALPHABET, k=4)) for _ in range(500))]
    page.goto("/rules")
    module = re.search(r"/static/\w+/js/", page.content())[0] + "ui/emblem.js"
    drawn = [parts(markup) for markup in page.evaluate(DRAW_EACH, [module, tags])]
    assert drawn == [parts(emblem(tag)) for tag in tags]
    assert len(set(map(str, drawn))) > 350
    drawings = (ROOT / "frontend/static/img/emblems.svg").read_text()
    styles = (ROOT / "frontend/static/css/emblems.css").read_text()
    for classes, ids in drawn:
        assert all(f".{name} {{" in styles for name in classes)
        assert all(f'id="{name}"' in drawings for name in ids)
