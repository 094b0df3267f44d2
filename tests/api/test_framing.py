"""Whatever goes wrong with the embed shows in its frame. No other error page can be framed."""

import pytest
from django.test import Client

from frontend.forms import DealForm
from games.refusals import Reason, Refused


@pytest.mark.parametrize(
    ("error", "status", "way_on"),
    [
        (Refused(Reason.BAD_OPTION, "No."), 400, "Play Classic"),
        (Refused(Reason.RATE_LIMITED, "No."), 429, "Try again"),
        (Refused(Reason.UNAVAILABLE, "No."), 503, "Try again"),
        (ZeroDivisionError(), 500, "Try again"),
    ],
)
def test_only_the_embeds_error_page_can_be_framed(monkeypatch, error, status, way_on):
    def fail(_form):
        raise error

    monkeypatch.setattr(DealForm, "require_valid", fail)
    client = Client(raise_request_exception=False)
    framed, other = client.get("/embed?theme=dark"), client.post("/play")
    assert framed.status_code == other.status_code == status
    assert "X-Frame-Options" not in framed
    assert "frame-ancestors" not in framed["Content-Security-Policy"]
    assert not framed.cookies
    assert way_on in framed.text
    assert 'data-theme="dark"' in framed.text
    assert other["X-Frame-Options"] == "DENY"
    assert "frame-ancestors 'none'" in other["Content-Security-Policy"]
