"""How collected static files reach a browser."""

import gzip
import threading

import httpx
import pytest

from pyramid_site import static_files

SCRIPT = b"console.log('pyramid');\n" * 5000
PATH = "/static/release/table.js"


@pytest.fixture
async def client(settings, tmp_path, monkeypatch):
    settings.STATIC_ROOT = tmp_path / "release"
    settings.STATIC_ROOT.mkdir()
    (settings.STATIC_ROOT / "table.js").write_bytes(SCRIPT)
    (settings.STATIC_ROOT / "table.js.gz").write_bytes(gzip.compress(SCRIPT))
    monkeypatch.setattr(static_files, "is_serving_collected", lambda: True)
    transport = httpx.ASGITransport(static_files.with_static_files(None))
    async with httpx.AsyncClient(transport=transport, base_url="http://site") as client:
        yield client


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
async def test_a_file_comes_whole_in_an_encoding_that_the_browser_takes(client, encoding):
    answer = await client.get(PATH, headers={"Accept-Encoding": encoding})
    assert answer.content == SCRIPT
    assert answer.headers.get("Content-Encoding", "identity") == encoding
    assert int(answer.headers["Content-Length"]) == answer.num_bytes_downloaded


async def test_a_part_or_the_headers_alone_can_be_asked_for(client):
    part = await client.get(PATH, headers={"Range": "bytes=8-10", "Accept-Encoding": "identity"})
    assert (part.status_code, part.content) == (206, b"log")
    head = await client.head(PATH)
    again = await client.get(PATH, headers={"If-None-Match": head.headers["ETag"]})
    assert (head.status_code, again.status_code, again.content) == (200, 304, b"")


async def test_downloads_share_one_thread(client, monkeypatch):
    started, start = [], threading.Thread.start
    monkeypatch.setattr(threading.Thread, "start", lambda it: (started.append(it), start(it)))
    for _ in range(5):
        assert (await client.get(PATH)).content == SCRIPT
    assert len(started) == 1
