import pytest
from django.conf import settings

from games.players.made_up_names import is_made_up, names_in
from games.players.names import parse_name
from games.players.offensive import is_offensive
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
        "അർജുന്\u200d",
        "सीता\u200c देवी",
        "1400 ه\u200d",
        "辻\U000e0101 花子",
        "神\ufe00田",
        "ᠮᠣᠩᠭ\u180bᠣᠯ",
        "☆\ufe0f Mia ♪\ufe0e",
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
        ("\u200d", "invisible"),
        ("\ufe0f", "invisible"),
        ("\u2800\ufe0f", "invisible"),
        ("\u3164\u200d", "invisible"),
        ("Anna\u200c", "invisible"),
        ("Anna\U000e0100", "invisible"),
        ("सीता\u200c\u200c", "invisible"),
        ("ᠮ\u180b\u180b", "invisible"),
    ],
)
def test_a_bad_name_is_refused_with_the_reason(name, cause):
    with pytest.raises(Refused, match=cause):
        parse_name(name)


@pytest.mark.parametrize(
    "kind",
    [
        pytest.param("Hanna L, Ana L, ana_l, AnaL, Shi T., Vagin A., W. Anker", id="initials"),
        pytest.param("Amit Lerner, Mohit Lerma, Iva Ginap, Na Zi, Shi Ting", id="across a space"),
        pytest.param("Room 7175, Bus 455, Team455, 4 5 5, Flat 81 7, Ana1, 80 08", id="numbers"),
        pytest.param("Annal, Tiits, Rappe, Kiike, Annus", id="doubled letters"),
        pytest.param("Dildor, Harshit, Siriporn, Hancock, Assis, D'Acunto", id="inside a name"),
        pytest.param("Dick Bruna, Jo van Dyke, Kike García, Carrie McCoon", id="also names"),
        pytest.param(
            "*Ana*, Jeff***, Star***, Sam****Lee, ****, Кикки", id="decoration and other scripts"
        ),
    ],
)
def test_a_real_name_is_not_taken_for_an_insult(kind):
    assert [name for name in kind.split(", ") if is_offensive(name)] == []


@pytest.mark.parametrize(
    "kind",
    [
        pytest.param("c*nt, b**ch, f***, f*cking, d#ck Smith, motherf*cker", id="masks"),
        pytest.param("slvt, cvnt, a55, $hit, b00bs, sh!t, bltch, s1ut, D1ck Smith", id="stand-ins"),
        pytest.param(
            "ꜱʜɪᴛ, ⓢⓗⓘⓣ, 🅢🅗🅘🅣, 🅰\ufe0f🆂🆂, 🇸 🇭 🇮 🇹, 𝐬𝐡𝐢𝐭, søn øf a bıtch", id="fancy letters"
        ),
        pytest.param("fück, ѕех, ΝΑΖΙ, 李shit", id="other scripts"),
        pytest.param("hugecock, shitlord, dumbass, pornstar, cumslut, xxsexxx", id="compounds"),
        pytest.param("s h i t, Sam d i c k, A.N.A.L, fu ck, shi t, na.zi, sHiT", id="spaced out"),
        pytest.param("shiit, fuuuck, diiick, sexxx, shit99", id="stretched"),
        pytest.param("Dick, dick 69, Big Dick, Sam is a dick, cocks", id="names used as insults"),
        pytest.param("卍, Sam 🖕🏽, ᛋᛋ, Sam1488, 14/88, Sieg Heil, K K K", id="hate signs"),
    ],
)
def test_a_plain_evasion_is_seen_through(kind):
    assert [name for name in kind.split(", ") if not is_offensive(name)] == []


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_every_generated_name_passes_the_same_checks(language):
    made_up = names_in(language)
    assert len(set(made_up)) > 1000
    assert [parse_name(name) for name in made_up] == list(made_up)
    assert all(map(is_made_up, made_up))
