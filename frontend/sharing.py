"""What a player sends about their daily. It says how it went, and names no card or move."""

from cachetools import LRUCache
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from frontend import club
from frontend.labels import LABELS
from games.deals import dailies
from games.engine.game import Game
from games.engine.moves import parse_log
from games.engine.pyramid import ROW_MASKS, ROWS
from games.models import Daily, Result
from games.play.progress import replay_aside
from games.play.saved import replay_saved, terms_of
from games.runtime.worker import Part
from games.solver.difficulty import level_of
from games.web.wording import duration_words
from leaderboards.medals import Medal, medal_of

ROW_WIDTHS = (1, 3, 3, 5, 5, 7, 7)
"""In emoji squares. Rows are padded with sky, as chat apps strip spaces or change their width."""

_SKY = "⬛"
_SQUARES = "⬜🟨🟧🟪"  # For a row that is left, and then for each pass.
_MEDALS = {Medal.GOLD: "🥇 ", Medal.SILVER: "🥈 ", Medal.BRONZE: "🥉 ", None: ""}
_PICTURES_CACHED = 1000

Passes = tuple[int, ...]
"""For each row from the apex, the pass in which it was emptied, or 0 if it never was."""

_known_passes: Part[LRUCache[tuple[str, int], Passes]] = Part(lambda: LRUCache(_PICTURES_CACHED))


async def passes_of(result: Result) -> Passes:
    """The passes of the line that the result counts, which need not be the last one played."""
    key = result.game_id, result.version
    if (passes := _known_passes().get(key)) is None:
        progress, counted = await replay_saved(result)
        game = progress.game
        if counted.version < game.version:
            moves = parse_log(result.log)[: counted.version]
            game = await replay_aside(terms_of(result).new_game(), moves)
        passes = _known_passes()[key] = _passes_in(game)
    return passes


def share_text(result: Result, daily: Daily, passes: Passes, streak: int, url: str) -> str:
    heading = _("%(site)s Daily #%(number)s (%(level)s)") % {
        "site": club.short_name(),
        "number": dailies.number_of(daily.day),
        "level": LABELS[level_of(daily.win_rate)].lower(),
    }
    picture = (
        (_SQUARES[number] * width).center(ROWS, _SKY)
        for number, width in zip(passes, ROW_WIDTHS, strict=True)
    )
    score, moves = result.score, result.taken_back
    if result.cleared:
        outcome = ngettext("%(score)s point in %(time)s", "%(score)s points in %(time)s", score)
    else:
        outcome = ngettext("%(score)s point", "%(score)s points", score)
    outcome %= {"score": score, "time": duration_words(result.time_ms)}
    taken_back = ngettext("%(moves)s move taken back", "%(moves)s moves taken back", moves)
    lines = [heading, *picture, _MEDALS[medal_of(result, daily)] + outcome]
    lines.append(taken_back % {"moves": moves} if moves else _("Nothing taken back"))
    if streak:
        days = ngettext("%(days)s-day streak", "%(days)s-day streak", streak) % {"days": streak}
        lines.append(f"🔥 {days}")
    return "\n".join([*lines, url])


def _passes_in(game: Game) -> Passes:
    line = [*(step.position for step in game.steps), game.position]
    return tuple(
        next((position.recycles + 1 for position in line if not position.pyramid & row), 0)
        for row in ROW_MASKS
    )
