"""The styles stay within what the oldest supported browsers have, and older ones are told.

The scripts are held to ES2021's built-ins by `lib` in tsconfig.json.
"""

import json
import re
import subprocess

from playwright.sync_api import expect

from tests.support.processes import ROOT, missing, require_program

OLDEST = {"Chrome": 90, "Firefox": 98, "Safari": 15.4}
STATIC = ROOT / "frontend/static"
# Newer than that, and why a page is still right without it.
DISPENSABLE = {
    ":has": "it only refines",
    "@media forced-colors": "Safari has no such mode",
    "forced-color-adjust": "it only keeps the cards' colours in that mode",
    "forced-color-adjust: none": "the same",
    "accent-color": "controls keep the browser's colour",
    "user-select": "its prefixed form stands beside it",
    "mask": "the same",
    "-webkit-tap-highlight-color": "only phones highlight a tap",
    "overflow-x: clip": "without it a page can slide sideways by half a scroll bar",
    "align-content: start": "it came late to flex boxes, and is used on grids",
}


def too_new(*paths):
    if not (ROOT / "node_modules/@mdn/browser-compat-data").exists():
        missing("MDN's compatibility data")
    command = [require_program("node"), ROOT / "tests/browser/css_features.js", *paths]
    features = json.loads(subprocess.check_output(command))
    return {
        name
        for name, versions in features.items()
        if any(first > oldest for first, oldest in zip(versions, OLDEST.values(), strict=True))
    }


def test_the_styles_need_nothing_newer_than_the_oldest_browsers():
    assert too_new(*STATIC.glob("css/*.css")) - DISPENSABLE.keys() == set()


def test_each_kind_of_newer_feature_is_noticed(tmp_path):
    (sample := tmp_path / "new.css").write_text("""
        a:user-valid { translate: 1cqw 1dvh; color: color-mix(in srgb, red, tan); & b { top: 0 } }
        @container (min-width: 9em) { a { grid-template-rows: subgrid; inset: 0 } }
        @media (width > 9em) { a { aspect-ratio: 1 } }
        @supports (scale: 2) { a { scale: 2 } }
    """)
    assert too_new(sample) == {
        *":user-valid translate cqw dvh color-mix() nesting @container".split(),
        "grid-template-rows: subgrid",
        "@media range",
    }


def test_has_shares_no_rule_with_a_selector_that_old_browsers_need():
    """A browser drops a whole rule if it does not know one of its selectors."""
    for path in STATIC.glob("css/*.css"):
        for selectors in re.findall(r"[^{}]*:has\([^{}]*", path.read_text()):
            assert all(":has(" in each for each in selectors.split(",\n")), selectors


def test_no_script_sets_translate_scale_or_rotate_as_a_property():
    used = re.compile(r'\b(translate|scale|rotate) ?[:=](?!"no")')  # That one is HTML's attribute.
    assert [path.name for path in STATIC.glob("js/**/*.js") if used.search(path.read_text())] == []


def test_only_an_older_browser_sees_the_notice(page):
    """An older browser is played by renaming the properties that it would not know."""

    def open_without(*properties):
        def rename(route):
            styles = route.fetch().text()
            for name in properties:
                styles = styles.replace(f"({name}:", f"(unknown-{name}:")
            route.fulfill(body=styles, content_type="text/css")

        page.route("**/common.css", rename, times=1)
        page.goto("/embed")

    notice = page.get_by_text("This browser is too old")
    page.route("**/*.js", lambda route: route.abort())
    for lacking in (("hyphenate-character", "accent-color"), ("hyphenate-character", "overflow")):
        open_without(*lacking)  # Chrome 90, and Safari 15.4.
        expect(notice).to_be_hidden()
    open_without("hyphenate-character", "accent-color", "overflow")
    notice.click(trial=True)  # It is not under the table.
    for browser, version in OLDEST.items():
        expect(notice).to_contain_text(f"{browser} {version}")
        assert f"{browser} {version}" in (ROOT / "README.md").read_text()
