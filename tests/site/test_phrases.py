import ast
import re

from games.phrases import counted, phrase
from games.web.wording import words
from tests.support.processes import ROOT

KEYS_AT = {"phrase": slice(0, 1), "counted": slice(0, 2), "Refused": slice(1, 2)}


def every_call():
    for package in ("games", "leaderboards", "frontend", "pyramid_site"):
        for path in (ROOT / package).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_text())):
                if isinstance(node, ast.Call):
                    yield f"{path.name}:{node.lineno}", node


def calls():
    return (each for each in every_call() if getattr(each[1].func, "id", None) in KEYS_AT)


def test_no_subclass_of_a_refusal_has_a_key_where_makemessages_does_not_look():
    hidden = [
        where
        for where, call in every_call()
        if getattr(call.func, "attr", None) == "__init__"
        and any(ast.unparse(each).startswith("Reason.") for each in call.args)
        and isinstance(call.args[-1], ast.Constant)
    ]
    assert hidden == []


def test_every_key_is_written_out_and_is_given_exactly_its_values():
    checked = 0
    for where, call in calls():
        given = {each.arg for each in call.keywords}
        for key in call.args[KEYS_AT[call.func.id]]:
            assert not isinstance(key, ast.JoinedStr | ast.BinOp), where
            if isinstance(key, ast.Constant):
                assert set(re.findall(r"%\((\w+)\)s", key.value)) - {"count"} == given, where
                checked += 1
    assert checked > 100


def test_the_edge_words_a_phrase_with_its_numbers_plurals_and_inner_phrases():
    def pages(count):
        return counted("%(count)s page", "%(count)s pages", count)

    sentence = phrase("%(first)s or %(second)s", first=pages(1), second=pages(2000))
    assert (words(sentence), str(sentence)) == ("1 page or 2,000 pages", "1 page or 2000 pages")
