"""The site in a made-up language, whose catalogue a test writes."""

import os

from pyramid_site.settings import *  # noqa: F403

# So that the names of months and days, which are Django's, are in Cyrillic too.
LANGUAGE_CODE = "bg"
LOCALE_PATHS = [os.environ["PSEUDO_LOCALE"]]
