"""Every catalogue says all that the source says, with the same gaps, and is compiled."""

import gettext
import io
import re
import runpy
import shutil
import subprocess
from collections import Counter

import pytest
from babel.messages.catalog import Catalog
from babel.messages.mofile import read_mo

from frontend.assets import SOURCE
from frontend.script_words import words_by_key
from tests.support.catalogues import DOMAINS, TRANSLATED, catalogue_of, path_of
from tests.support.processes import ROOT, clean_environment, require_program
from tests.support.server import PYRAMID

PLACEHOLDER = r"%\(\w+\)s"


@pytest.fixture(scope="module")
def wanted(tmp_path_factory):
    """Each domain's keys, freshly taken from the source."""
    require_program("xgettext")
    source = tmp_path_factory.mktemp("source")
    for package in ("pyramid_site", "games", "leaderboards", "frontend"):
        shutil.copytree(ROOT / package, source / package, ignore=shutil.ignore_patterns("*.[pm]o"))
    environment = clean_environment(PYRAMID_DATA_DIR=source / "data", PYTHONPATH=source)
    for domain in DOMAINS:
        command = [PYRAMID, "makemessages", "--locale=de", f"--domain={domain}", "--ignore=data"]
        subprocess.run(command, cwd=source, env=environment, check=True)
    return {domain: keys_of(catalogue_of("de", domain, source)) for domain in DOMAINS}


def keys_of(catalogue):
    return {(message.context, message.id) for message in catalogue if message.id}


def faults_in(catalogue, keys):
    yield from (("missing", key) for key in keys - keys_of(catalogue))
    yield from (("stale", key) for key in keys_of(catalogue) - keys)
    numbers_in_form = Counter(map(gettext.c2py(catalogue.plural_expr), range(200)))
    for message in (each for each in catalogue if each.id):
        english = message.id[1] if message.pluralizable else message.id
        forms = message.string if message.pluralizable else [message.string]
        if message.fuzzy:
            yield "stale", english
        for index, form in enumerate(forms):
            # A form for one number alone may spell that number out.
            spare = message.pluralizable and numbers_in_form[index] == 1
            if fault := fault_of(form, english, spare):
                yield fault, english


def fault_of(form, english, spare):
    have, need = (set(re.findall(PLACEHOLDER, text)) for text in (form, english))
    if not form:
        return "missing"
    if have - need or len(need - have) > spare or "%" in re.sub(f"{PLACEHOLDER}|%%", "", form):
        return "placeholder"
    # Templates do not escape a translation, and some stand in attributes.
    tags, english_tags = (sorted(re.findall("<[^>]*>?", text)) for text in (form, english))
    return "markup" if tags != english_tags or ('"' in form and '"' not in english) else None


@pytest.mark.parametrize("domain", DOMAINS)
@pytest.mark.parametrize("language", TRANSLATED)
def test_nothing_is_missing_stale_mismatched_or_uncompiled(wanted, language, domain):
    catalogue = catalogue_of(language, domain)
    assert list(faults_in(catalogue, wanted[domain])) == [], "See docs/languages.md"
    path = path_of(language, domain)
    command = [require_program("msgfmt"), "--output-file=-", path]
    compiled = subprocess.run(command, capture_output=True, check=True).stdout
    assert messages_in(compiled) == messages_in(path.with_suffix(".mo").read_bytes()), (
        "Run scripts/translate"
    )


def messages_in(compiled):
    """Versions of gettext lay a file out differently."""
    return {
        str((each.context, each.id, each.string))
        for each in read_mo(io.BytesIO(compiled))
        if each.id
    }


@pytest.mark.parametrize(
    ("english", "german", "flags", "fault"),
    [
        ("<b>%(n)s</b> up", "<b>%(n)s</b> vorn", (), None),
        ("<b>%(n)s</b> up", "", (), "missing"),
        ("<b>%(n)s</b> up", "<b>%(n)s</b> vorn", ["fuzzy"], "stale"),
        ("<b>%(n)s</b> up", "<b>%(m)s</b> vorn", (), "placeholder"),
        ("<b>%(n)s</b> up", "<b>einer</b> vorn", (), "placeholder"),
        ("<b>%(n)s</b> up", "<b>%(n)s</b> % vorn", (), "placeholder"),
        ("<b>%(n)s</b> up", "<b>%(n)s vorn", (), "markup"),
        ("up", '"vorn"', (), "markup"),
        (("%(n)s day", "%(n)s days"), ("ein Tag", "%(n)s Tage"), (), None),
        (("%(n)s day", "%(n)s days"), ("ein Tag", "Tage"), (), "placeholder"),
    ],
)
def test_each_kind_of_fault_is_found(english, german, flags, fault):
    catalogue = Catalog("de")
    catalogue.add(english, german, flags=flags)
    assert [kind for kind, _ in faults_in(catalogue, {(None, english)})] == [fault] * bool(fault)
    assert {"missing", "stale"} <= {kind for kind, _ in faults_in(catalogue, {(None, "new")})}


def test_the_pages_between_them_carry_every_word_of_their_scripts(wanted):
    pages = (path.relative_to(SOURCE).as_posix() for path in SOURCE.glob("js/pages/*.js"))
    carried = {key for page in pages for key in words_by_key(page, "de")}
    keys = (
        context or (key if isinstance(key, str) else key[0]) for context, key in wanted["djangojs"]
    )
    assert sorted(carried) == sorted(keys)


def test_every_language_has_each_format_that_english_has():
    def names(locale):
        return set(
            filter(str.isupper, runpy.run_path(ROOT / f"frontend/formats/{locale}/formats.py"))
        )

    locales = [path.name for path in (ROOT / "frontend/locale").iterdir()]
    assert sorted(locales) == sorted(path_of(each, "django").parts[-3] for each in TRANSLATED)
    assert [locale for locale in locales if names(locale) != names("en")] == []
