"""`pyramid hide`: takes a name, or one day's result, off the boards."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.deals.dailies import parse_day
from games.models import Player
from games.refusals import Refused
from leaderboards.moderation import set_name_hidden, set_result_hidden


class Command(BaseCommand):
    help = "Hides a player's name, or with --day their result in that daily."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("player", help='as the board shows them: "Name #TAG", or either part')
        parser.add_argument("--day", help="hide this day's result (year-month-day), not the name")
        parser.add_argument("--undo", action="store_true", help="show it again")

    def handle(self, *args: Any, **options: Any) -> None:
        player, hidden = _find(options["player"]), not options["undo"]
        outcome = "hidden" if hidden else "shown again"
        if not options["day"]:
            set_name_hidden(player, hidden)
            self.stdout.write(f"The name of {player} is {outcome}.")
            return
        try:
            day = parse_day(options["day"])
        except Refused as refusal:
            raise CommandError(str(refusal)) from None
        result = player.results.filter(day=day, ranked=True).first()
        if result is None:
            raise CommandError(f"{player} has no ranked result on {day}.")
        set_result_hidden(result, hidden)
        self.stdout.write(f"The result of {player} on {day} is {outcome}.")


def _find(typed: str) -> Player:
    players = Player.objects.filter(merged_into=None)
    name, _, tag = typed.rpartition("#")
    found = list(players.filter(name=typed.strip())[:10])
    if not found:
        tagged = players.filter(tag=tag.strip().upper())
        found = list((tagged.filter(name=name.strip()) if name.strip() else tagged)[:10])
    if not found:
        raise CommandError(f'No player is called or tagged "{typed}".')
    if len(found) > 1:
        raise CommandError(f"Several players match. Name one of: {', '.join(map(str, found))}")
    return found[0]
