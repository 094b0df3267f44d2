"""The site in a made-up language, whose catalogue a test writes."""

import os

from pyramid_site.settings import *  # noqa: F403

# So that the names of months and days, which are Django's, have no Latin letters either.
LANGUAGE_CODE = "ja"
LANGUAGES = [("ja", "日本語")]
LOCALE_PATHS = [os.environ["PSEUDO_LOCALE"]]
