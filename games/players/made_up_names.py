"""Friendly names for those who have not chosen one.

A name is made in the request's language and then stored, so everyone sees the same name.
"""

import secrets
from functools import cache

from django.conf import settings
from django.utils.translation import get_language, override, pgettext


def generate_name() -> str:
    return secrets.choice(names_in(get_language()))


def is_made_up(name: str) -> bool:
    return name in _every_name()


@cache
def names_in(language: str) -> tuple[str, ...]:
    with override(language):
        pattern = pgettext("a made-up name", "%(quality)s %(creature)s")
        qualities, creatures = _qualities().split(", "), _creatures().split(", ")
    return tuple(
        pattern % {"quality": quality, "creature": creature}
        for quality in qualities
        for creature in creatures
    )


@cache
def _every_name() -> frozenset[str]:
    return frozenset(name for language, _ in settings.LANGUAGES for name in names_in(language))


def _qualities() -> str:
    # Translators: a list with ", " between its words. Each must agree with every creature.
    return pgettext(
        "a made-up name",
        "Amber, Bold, Brave, Bright, Calm, Clever, Copper, Cosmic, Daring, Dusky, Eager, "
        "Gentle, Golden, Happy, Jade, Jolly, Keen, Kind, Lively, Lucky, Merry, Mighty, Nimble, "
        "Noble, Patient, Plucky, Quick, Quiet, Royal, Sandy, Silver, Starry, Steady, Sunny, "
        "Swift, Velvet, Wise, Witty",
    )


def _creatures() -> str:
    # Translators: a list with ", " between its words. Where nouns have genders, keep to one.
    return pgettext(
        "a made-up name",
        "Camel, Caracal, Cheetah, Cobra, Crane, Cricket, Egret, Falcon, Fennec, Flamingo, "
        "Gazelle, Gecko, Hedgehog, Heron, Hoopoe, Ibex, Ibis, Jackal, Jerboa, Kestrel, Leopard, "
        "Lion, Lynx, Meerkat, Mongoose, Oryx, Osprey, Otter, Owl, Pelican, Phoenix, Scarab, "
        "Sphinx, Swallow, Tortoise, Zebra",
    )
