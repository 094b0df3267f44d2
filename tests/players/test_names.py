import pytest

from games.players import names
from games.players.names import parse_name
from games.refusals import Refused


@pytest.mark.parametrize(
    "name",
    [
        "Zoë O'Brien-Núñez",
        "李雷",
        "محمد",
        "می\u200cخواهم",
        "अर्जुन",
        "👩\u200d👩\u200d👧 ❤\ufe0f\u200d🔥",
        "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
        "<b>Bobby</b>",
        "Scunthorpe Cassandra",
        "Yoshitaka",
        "Nigeria 4B",
        "Bob",
        "x" * 24,
    ],
)
def test_a_name_in_any_script_is_kept_as_it_is(name):
    assert parse_name(name) == name


def test_stray_spaces_are_trimmed():
    assert parse_name("  Ana \u00a0 María\n") == "Ana María"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("   ", "blank"),
        ("\u0301", "blank"),
        ("\u3164", "invisible"),
        ("An\u200bna", "invisible"),
        ("An\u200dna", "invisible"),
        ("a\x00", "invisible"),
        ("\u202eannA", "direction"),
        ("x" * 25, "at most 24"),
        ("Z" + "\u0334" * 9, "accents"),
        ("F.u.c.k", "offend"),
        ("sh1t head", "offend"),
        ("BigDick", "offend"),
    ],
)
def test_a_bad_name_is_refused_with_the_reason(name, cause):
    with pytest.raises(Refused, match=cause):
        parse_name(name)


def test_every_generated_name_passes_the_same_checks():
    for quality in names._QUALITIES:
        for creature in names._CREATURES:
            assert parse_name(f"{quality} {creature}")
