import pytest

from games.deals.deck_text import parse_deck, parse_decks
from games.refusals import Refused
from tests.support.decks import DEAD_END, EASY

LINE = " ".join(EASY)
SYMBOLS = str.maketrans("cdhs", "♣♦♥♠")


def as_pyramid(deck):
    rows = [deck[row * (row + 1) // 2 :][: row + 1] for row in range(7)]
    return "\n".join([*(" ".join(row).center(22) for row in rows), "", " ".join(deck[28:])])


@pytest.mark.parametrize(
    "text",
    [
        LINE,
        LINE.upper(),
        LINE.lower(),
        LINE.replace("T", "10"),
        LINE.translate(SYMBOLS),
        " ".join(card.translate(SYMBOLS) + "\ufe0f" for card in EASY),
        LINE.replace(" ", ","),
        LINE.replace(" ", "; "),
        LINE.replace(" ", "\t"),
        LINE.replace(" ", "\n"),
        str(list(EASY)),
        f"My decks as dealt\n\n# Kh is a comment\n{LINE}  # so is this\n\n",
        f"Deck 1: {LINE}",
        f"1. {LINE}",
        f"```text\n{LINE}\n```",
        f"id,deck,won\n7,{LINE},yes",
        as_pyramid(EASY),
        as_pyramid(EASY).replace("\n\n", "\nStock: ").replace("\n", "\r\n"),
    ],
)
def test_a_deck_is_read_as_people_write_it(text):
    assert parse_deck(text) == EASY


def test_several_decks_can_mix_their_layouts():
    text = f"{as_pyramid(EASY)}\n{as_pyramid(DEAD_END)}\nThird deck\n{LINE}"
    assert parse_decks(text) == [EASY, DEAD_END, EASY]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n# nothing\n", "No cards found"),
        (f"{LINE}\n{LINE.replace('Ac', '1c')}", 'Line 2: "1c" is not a card'),
        (LINE.replace("Ac", "Kc"), "Line 1: Kc is repeated, and Ac is missing"),
        (
            f"\n{LINE.replace('Ac ', '')}\n{LINE}",
            "Line 2: the deck has 51 of its 52 cards; Ac is missing",
        ),
        (as_pyramid(EASY).replace("Td", "Qc"), r"Line 6: Qc is repeated \(first on line 2\)"),
        (f"{as_pyramid(EASY[:-1])}\n{as_pyramid(EASY)}", "Lines 1-9: the deck has 51"),
        (f"{LINE}\n{LINE}", "That is 2 decks"),
        (f"{LINE}\n{LINE.replace('h', 'heart').replace('s', 'spade')}", 'Line 2: "Kheart"'),
        (LINE.replace("Ac", "A\0c"), r'Line 1: "A\?c"'),
    ],
)
def test_a_fault_is_named_with_its_line(text, message):
    with pytest.raises(Refused, match=message):
        parse_deck(text)
