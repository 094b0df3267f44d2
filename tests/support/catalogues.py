"""The project's gettext catalogues, as translators edit them."""

from babel.messages.pofile import read_po
from django.conf import settings
from django.utils.translation import to_locale

from tests.support.processes import ROOT

DOMAINS = "django", "djangojs"
TRANSLATED = [code for code, _ in settings.LANGUAGES if code != "en"]


def path_of(language, domain, root=ROOT):
    return root / "frontend/locale" / to_locale(language) / "LC_MESSAGES" / f"{domain}.po"


def catalogue_of(language, domain, root=ROOT):
    with path_of(language, domain, root).open("rb") as file:
        return read_po(file)


def said_in(language, english):
    found = (catalogue_of(language, domain).get(english) for domain in DOMAINS)
    return next(filter(None, found)).string
