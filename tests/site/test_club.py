"""A club's own name, welcome, contact, logo and time zone."""

import io
import re
from datetime import datetime
from html import escape
from zoneinfo import ZoneInfo

import pytest
from django.test import AsyncClient
from PIL import Image

from frontend import logo
from pyramid_site import club_settings
from pyramid_site.environment import StartupError
from tests.support.in_process import IN_PROCESS
from tests.support.server import Server

NAME = '<b>Zoë\'s</b> "100%" & co'
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"{}>{}</svg>'


def bitmap(kind="PNG", size=(600, 300), mode="RGB"):
    file = io.BytesIO()
    Image.new("1", size, "white").convert(mode).save(file, kind)
    return file.getvalue()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ('"Chess Club"', "Chess Club"),
        ("'St Mary's' ", "St Mary's"),
        ("“Chess Club”\r", "Chess Club"),
        (" Chess \n Club", "Chess Club"),
        ('"Aces" and "Kings"', '"Aces" and "Kings"'),
        ("'Aces' and 'Kings'", "'Aces' and 'Kings'"),
        ('""', ""),
    ],
)
def test_a_line_is_read_as_it_was_meant(monkeypatch, typed, meant):
    monkeypatch.setenv("PYRAMID_SITE_NAME", typed)
    assert club_settings.line("PYRAMID_SITE_NAME", longest=60) == meant


@pytest.mark.parametrize("typed", ["america/new york", '"America/New_York"', " AMERICA/NEW_YORK\r"])
def test_a_zone_is_read_as_it_was_meant(monkeypatch, typed):
    monkeypatch.setenv("PYRAMID_TIME_ZONE", typed)
    assert str(club_settings.time_zone()) == "America/New_York"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("UTC+2", "is an offset"),
        ("gmt -5", "is an offset"),
        ("+02:00", "is an offset"),
        ("Lisbon", "Did you mean Europe/Lisbon?"),
        ("Europe/Pariss", "Did you mean Europe/Paris?"),
        ("localtime", "no zone named"),
        ("../passwd", "no zone named"),
        ("x" * 65, "can have 64 characters"),
        ("Z\udcfcrich", "UTF-8"),
    ],
)
def test_a_bad_zone_is_refused_with_its_cause(monkeypatch, typed, cause):
    monkeypatch.setenv("PYRAMID_TIME_ZONE", typed)
    with pytest.raises(StartupError, match=f"^PYRAMID_TIME_ZONE.*{re.escape(cause)}"):
        club_settings.time_zone()


@pytest.fixture
def data_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    logo.site_logo.cache_clear()
    yield tmp_path
    logo.site_logo.cache_clear()


@pytest.mark.parametrize(
    ("name", "kind", "mode"),
    [("logo.png", "PNG", "P"), ("Logo.JPG", "JPEG", "CMYK"), ("logo.png", "WEBP", "RGB")],
)
def test_a_logo_of_any_shape_becomes_two_squares(data_folder, name, kind, mode):
    (data_folder / name).write_bytes(bitmap(kind, mode=mode))
    (data_folder / "logo.old").write_text("not this one")
    small, large = (Image.open(io.BytesIO(each.content)) for each in logo.site_logo())
    assert (small.size, large.size) == ((96, 96), (512, 512))
    assert (large.getpixel((256, 10))[3], large.getpixel((10, 256))) == (0, (255,) * 4)


@pytest.mark.parametrize(
    ("names", "content", "cause"),
    [
        ("logo.png", lambda: b"<html>", "not a whole"),
        ("logo.png", lambda: bitmap()[:200], "not a whole"),
        ("logo.bmp", lambda: bitmap("BMP"), "not a whole"),
        ("logo.png", lambda: bytes(logo.MOST_BYTES + 1), "over 10,000,000 bytes"),
        ("logo.png", lambda: bitmap(size=(5001, 5000), mode="1"), "over 25,000,000 pixels"),
        ("logo.png logo.gif", bitmap, "more than one"),
        ("logo.svg", lambda: b"<html></html>", "not a whole"),
        ("logo.svg", lambda: b"<svg", "not a whole"),
        ("logo.svg", lambda: SVG.format("", " " * 100_000).encode(), "over 100,000 bytes"),
        ("logo.svg", lambda: SVG.format("", "<g><script>go()</script></g>").encode(), "a script"),
        ("logo.svg", lambda: SVG.format(' onload="go()"', "").encode(), "a script"),
    ],
)
def test_a_bad_logo_is_left_out_with_one_line(data_folder, caplog, names, content, cause):
    for name in names.split():
        (data_folder / name).write_bytes(content())
    assert logo.site_logo() is None
    (line,) = caplog.messages
    assert cause in line
    assert names.split()[0] in line


class TestPages:
    pytestmark = IN_PROCESS

    async def test_nothing_in_an_svg_logo_can_run(self, data_folder):
        (data_folder / "logo.svg").write_text(SVG.format("", ""))
        (icon,) = (await AsyncClient().get("/manifest.webmanifest")).json()["icons"]
        response = await AsyncClient().get(icon["src"])
        assert response["Content-Type"] == "image/svg+xml"
        assert response["Content-Security-Policy"].startswith("sandbox; default-src 'none'")
        assert "/img/preview.png" in (await AsyncClient().get("/rules")).text
        assert (await AsyncClient().get("/logo/secret-key")).status_code == 404

    @pytest.mark.parametrize(
        ("contact", "link"),
        [
            ("ann@example.org", "mailto:ann@example.org"),
            ("mailto:ann@example.org", "mailto:ann@example.org"),
            ("Ann <ann@example.org>", "mailto:ann@example.org"),
            ("https://example.org/help?a=1&b=2", "https://example.org/help?a=1&amp;b=2"),
            ("Ask at www.example.org.", "http://www.example.org"),
            ("javascript:go()", None),
            ("<i>Ann</i> in room 12", None),
        ],
    )
    async def test_a_contact_links_only_an_address(self, settings, contact, link):
        settings.CONTACT = contact
        shown = re.search(
            'Contact: <bdi translate="no">(.*)</bdi>', (await AsyncClient().get("/rules")).text
        )[1]
        assert re.findall('<a href="(.*?)"', shown) == ([link] if link else [])
        assert re.sub("</?a.*?>", "", shown) == escape(contact.removeprefix("mailto:"))


def test_a_site_goes_by_its_own_name_logo_and_zone_everywhere(site_folder, visit):
    (site_folder / "logo.png").write_bytes(bitmap())
    zone = ZoneInfo("Pacific/Kiritimati")
    variables = {
        "PYRAMID_SITE_NAME": NAME,
        "PYRAMID_WELCOME": "<b>Hello</b> {{ there }}",
        "PYRAMID_TIME_ZONE": "pacific/kiritimati",
        "PYTHONTZPATH": "",  # As on a system with no time zone database.
    }
    began_on = datetime.now(zone).date()
    with Server(site_folder, **variables) as server:
        player = visit(server)
        day = player.get("/api/leaderboard/daily")["day"]
        assert day in (str(began_on), str(datetime.now(zone).date()))
        game = player.win_daily().id
        race = player.submit("/race").url.path
        join = re.search(r"/join/\w+", player.submit("/groups", name="Family").text)[0]
        challenge = f"/challenge/{player.post(f'/api/games/{game}/challenge')['code']}"
        server.query("INSERT INTO auth_user VALUES (1, '', NULL, 1, 'op', '', '', 1, 1, '', '')")
        table, result = f"/games/{game}", f"/games/{game}/result"
        paths = "/", "/daily", table, result, race, join, challenge, "/embed", "/admin/"
        pages = {path: visit(server).page(path) for path in (join, challenge)}
        pages |= {path: player.page(path) for path in paths if path not in pages}
        for path, page in pages.items():
            assert escape(NAME) in page, path
            assert not re.search("Pyramid (Solitaire|Daily)|<b>(Zoë|Hello)|icon.svg", page), path
        assert pages["/"].count("&lt;b&gt;Hello&lt;/b&gt; {{ there }}") == 2
        manifest = player.get("/manifest.webmanifest")
        assert manifest["name"] == manifest["short_name"] == NAME
        small, large = (icon["src"] for icon in manifest["icons"])
        assert f'<img src="{small}"' in pages[table]
        assert f'"og:image" content="{server.url}{large}"' in pages["/"]
        assert "immutable" in player.http.get(small).headers["Cache-Control"]
    first, second, *_ = server.log.splitlines()
    assert first == f"{NAME} is at {server.url}/"
    assert second.endswith("00:00 Pacific/Kiritimati (UTC+1400).")
