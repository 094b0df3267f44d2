import json
import textwrap
import unicodedata

import pytest

from games.deals.deck_text import parse_deck, parse_decks
from games.engine.cards import VALUE
from games.refusals import Refused
from tests.support.decks import DEAD_END, EASY

LINE = " ".join(EASY)
SYMBOLS = str.maketrans("cdhs", "♣♦♥♠")
PYRAMID, STOCK = " ".join(EASY[:28]), " ".join(EASY[28:])
RANK_NAMES = "Ace Two Three Four Five Six Seven Eight Nine Ten Jack Queen King".split()
SUIT_NAMES = {"c": "Clubs", "d": "Diamonds", "h": "Hearts", "s": "Spades"}


def rows_of(deck):
    return [deck[row * (row + 1) // 2 :][: row + 1] for row in range(7)]


ROWS = rows_of(EASY)


def drawn(rows, end="\n", gap=" "):
    return end.join(gap.join(row) for row in rows)


def spelt(spell, gap=" ", deck=EASY):
    return gap.join(map(spell, deck))


def in_words(card):
    return f"{RANK_NAMES[VALUE[card] - 1]} of {SUIT_NAMES[card[1]]}"


def in_numbers(card):
    return f"{VALUE[card]}{card[1]}"


def wrapped(cards, each):
    return textwrap.fill(cards, 3 * each)


def as_pyramid(deck):
    return "\n".join(
        [*(" ".join(row).center(22) for row in rows_of(deck)), "", " ".join(deck[28:])]
    )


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


@pytest.mark.parametrize(
    "text",
    [
        *(gap.join(EASY) for gap in ("", "-", "\u2013", "/", ".", "_", "+", "\u200b")),
        "".join(EASY).replace("T", "10").translate(SYMBOLS),
        drawn([*ROWS, EASY[28:]], gap=""),
        spelt(in_numbers),
        spelt(in_numbers, ""),
        spelt(lambda card: f"{VALUE[card]:02}{card[1]}"),
        LINE.replace("A", "14"),
        LINE.replace("T", "0").upper(),
        spelt(lambda card: card[::-1].upper().replace("T", "10")),
        spelt(lambda card: card[::-1], "").translate(SYMBOLS),
        spelt(" ".join),
        spelt(" ".join).translate(SYMBOLS),
        spelt("-".join, ", "),
        spelt(in_words, "\n"),
        spelt(lambda card: in_words(card).lower().replace(" ", "_")),
        spelt(lambda card: unicodedata.lookup(f"playing card {in_words(card)}"), ""),
        f"\u200e{LINE}\u200f",
        spelt(lambda card: f"\u2066{card[0]}\u061c{card[1]}\u2069"),
        spelt(lambda card: f"\x1b[1;31m{card}\x1b[0m"),
        f"Solved in 12s\n{LINE},1s,ad2c",
    ],
)
def test_cards_are_read_however_they_are_spelt_and_joined(text):
    assert parse_deck(text) == EASY


@pytest.mark.parametrize(
    "text",
    [
        f"Pyramid: {PYRAMID} Stock: {STOCK}",
        f"Stock:{STOCK} Pyramid:{PYRAMID}",
        f"{PYRAMID}, stock -> {STOCK}",
        f"{PYRAMID}\nWaste: {STOCK}",
        f"stock {STOCK} pyramid {PYRAMID}",
        f"Talon (24 cards): {STOCK}\n{wrapped(PYRAMID, 10)}",
        f"# Stock\n{wrapped(STOCK, 10)}\n# Pyramid\n{wrapped(PYRAMID, 10)}",
        f"Deck: {wrapped(STOCK, 10)}\nTableau: {wrapped(PYRAMID, 10)}",
        f"stock = {STOCK}\npyramid = {drawn(ROWS)}",
        f"{drawn(ROWS)}\ntop of stock pile -> {STOCK}",
        f"{drawn(ROWS)}\nStock (top to bottom): {STOCK}",
        f"{PYRAMID}\nStock: {STOCK[3:]}\nWaste: {STOCK[:2]}",
        json.dumps({"id": 7, "tableau piles": ROWS, "waste": [], "stock": EASY[28:], "won": True}),
        json.dumps({"stock": EASY[28:], "pyramid": ROWS[::-1]}, indent=1),
        f"{STOCK}\n{PYRAMID}",
        f"{wrapped(STOCK, 10)}\n\n{wrapped(PYRAMID, 10)}",
        f"Pioche: {STOCK} Pyramide: {PYRAMID}",
        f"{wrapped(STOCK, 8)}\n{drawn(ROWS)}",
        f"{drawn(ROWS[::-1])}\n{STOCK}",
        f"{STOCK}\nPyramid, bottom row first:\n{drawn(ROWS[::-1])}",
        f"{drawn(ROWS[::-1], ' / ')} / {STOCK}",
        f"{drawn(ROWS[::-1], gap=' | ')}\n{STOCK}",
        "\n".join([*(f"Row {len(row)} {' '.join(row)}" for row in ROWS[::-1]), STOCK]),
    ],
)
def test_labels_and_shape_say_which_cards_are_where(text):
    assert parse_deck(text) == EASY


@pytest.mark.parametrize(
    "text",
    [
        wrapped(LINE, 24),
        f"pyramid,stock\n{LINE}",
        f"{LINE[:71].replace(' ', ';', 3).replace(' ', ',', 3)}\n{LINE[72:]}",
        f"Stock: 24 cards\n{PYRAMID}\n{STOCK}",
        f"Pyramid (its last line is the bottom of it)\n{drawn(ROWS)}\n{STOCK}",
        f"Best first move -> Kh\n{LINE}",
        f"Seconds 12s 11s 13s 14s taken by each of my tries\n{LINE}",
        f"Pyramid 3D\n{LINE}",
        f"Draw 3\nWaste: empty\n{wrapped(LINE, 24)}",
        f"{PYRAMID}\nStock (not reversed): {STOCK}",
        f"# the stock is drawn in reverse on my phone\n{spelt(str, chr(10))}",
        f"{wrapped(PYRAMID, 10)}\n# end of the pyramid\n{wrapped(STOCK, 10)}",
    ],
)
def test_what_only_resembles_a_label_or_a_shape_moves_no_card(text):
    assert parse_deck(text) == EASY


def test_several_decks_can_mix_their_spellings_or_share_a_line():
    text = f"{LINE}\n{''.join(DEAD_END)}\n{spelt(in_words, ', ')}\n{json.dumps([DEAD_END, EASY])}"
    assert parse_decks(text) == [EASY, DEAD_END, EASY, DEAD_END, EASY]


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
        ("".join(EASY).replace("Td", "Xd"), 'Line 1: "Xd" is not a card'),
        (f"{PYRAMID}\n{STOCK} <- top", 'Line 2: "top" is not a card'),
        (f"Stock: {LINE}", "the stock has 52 of the cards and the pyramid 0"),
        (f"Pyramid: {PYRAMID[:-3]}\nStock: {PYRAMID[-2:]} {STOCK}", "Lines 1-2: by the labels"),
        (f"{PYRAMID}\nStock (bottom to top): {STOCK}", "Line 2: the label says .* backwards"),
        (f"Pyramid, bottom row first: {PYRAMID}\n{STOCK}", "Line 1: the label says .* backwards"),
        (f"{STOCK[:5]}\n{drawn(ROWS)}\n{STOCK[6:]}", "mixed in"),
        (f"{STOCK}   {drawn(ROWS)}", "mixed in"),
        (f"{drawn(ROWS[::-1])}   {STOCK}", "mixed in"),
        (drawn([*zip(EASY[:24], EASY[28:], strict=True), *zip(EASY[24:28])]), "mixed in"),
        (f"{PYRAMID}\nStock: {STOCK[6:]}\nWaste: {STOCK[:5]}", "Line 3: .* no waste"),
    ],
)
def test_a_fault_is_named_with_its_line(text, message):
    with pytest.raises(Refused, match=message):
        parse_deck(text)
