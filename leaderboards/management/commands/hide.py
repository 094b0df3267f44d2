"""`pyramid hide`: takes a name, one day's result or a rating off the boards."""

from typing import Any, TypeVar

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db.models import Q

from games.contests.ratings import set_rating_hidden
from games.deals.dailies import parse_day
from games.deals.zones import read_calendar
from games.models import Player
from games.refusals import Refused
from leaderboards.models import Group
from leaderboards.moderation import set_name_hidden, set_result_hidden, split_tag

Named = TypeVar("Named", Player, Group)


class Command(BaseCommand):
    help = "Hides a player's or a group's name, a player's result in a daily, or their rating."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "player", nargs="?", help='as the board shows them: "Name #TAG", or either part'
        )
        what = parser.add_mutually_exclusive_group()
        what.add_argument("--day", help="hide this day's result (year-month-day), not the name")
        what.add_argument("--rating", action="store_true", help="hide their rating, not the name")
        what.add_argument("--group", help="hide this group's name: give the name, or its id")
        what.add_argument("--waiting", action="store_true", help="list new names of the hidden")
        parser.add_argument("--undo", action="store_true", help="show it again")

    def handle(self, *args: Any, **options: Any) -> None:
        typed, hidden = options["player"], not options["undo"]
        if bool(typed) == bool(options["group"] or options["waiting"]):
            raise CommandError("Name a player, or give --group or --waiting.")
        outcome = "hidden" if hidden else "shown again"
        if options["waiting"]:
            self.stdout.write("\n".join(_waiting()) or "No name is waiting for review.")
        elif options["day"]:
            self.stdout.write(f"{_hide_result(_player(typed), options['day'], hidden)} {outcome}.")
        elif options["rating"]:
            player = _player(typed)
            set_rating_hidden(player.id, hidden)
            self.stdout.write(f"The rating of {player} is {outcome}.")
        else:
            named = _player(typed) if typed else _group(options["group"])
            set_name_hidden(named, hidden)
            self.stdout.write(f"The name of {_label(named)} is {outcome}.")


def _hide_result(player: Player, typed_day: str, hidden: bool) -> str:
    read_calendar()
    try:
        day = parse_day(typed_day)
    except Refused as refusal:
        raise CommandError(str(refusal)) from None
    result = player.results.filter(day=day, ranked=True).first()
    if result is None:
        raise CommandError(f"{player} has no ranked result on {day}.")
    set_result_hidden(result, hidden)
    return f"The result of {player} on {day} is"


def _waiting() -> list[str]:
    players = Player.objects.filter(name_awaits_review=True, merged_into=None)
    return [*map(_label, players), *map(_label, Group.objects.filter(name_awaits_review=True))]


def _player(typed: str) -> Player:
    players = Player.objects.filter(merged_into=None)
    name, tag = split_tag(typed)
    found = list(players.filter(name=typed.strip())[:10])
    if not found:
        tagged = players.filter(tag=tag or name.upper())
        found = list((tagged.filter(name=name) if name and tag else tagged)[:10])
    return _only(found, "players", f'No player is called or tagged "{typed}".')


def _group(typed: str) -> Group:
    found = Group.objects.filter(Q(name=typed.strip()) | Q(id=typed.strip()))
    return _only(list(found[:10]), "groups", f'No group has the name or id "{typed}".')


def _only(found: list[Named], kind: str, if_none: str) -> Named:
    if len(found) > 1:
        raise CommandError(f"Several {kind} match. Name one of: {', '.join(map(_label, found))}")
    if not found:
        raise CommandError(if_none)
    return found[0]


def _label(named: Player | Group) -> str:
    return f"the group {named} ({named.id})" if isinstance(named, Group) else str(named)
