"""Every way in which a finished game gives its deal away, each behind its guard."""

from games.coaching.withholding import (
    Withheld,
    daily_closes_at,
    require_disclosable,
    withheld_given,
)
from games.deals.climb import stage_numbered
from games.engine.cards import Deck
from games.engine.game import Game, replay
from games.engine.moves import TimedMove, parse_log
from games.models import Challenge, Kind, Result
from games.play import attempts
from games.play.finding import FoundGame
from games.play.helped import help_given
from games.play.loading import StoredGame, is_final, last_version, load
from games.play.ownership import is_owner
from games.play.practice import start_practice, start_stage
from games.play.terms import Terms
from games.races.challenges import race_ghost
from games.races.room import Room
from games.refusals import Reason, Refused
from games.runtime.sharing import aside
from games.runtime.sql import sql


async def require_viewable(found: FoundGame, player_id: int | None) -> Withheld | None:
    """Refuses unless this visitor may see the game's replay.

    The owner may see their game of a daily that is still open. The answer is then `OPEN_DAILY`, so
    that the caller keeps back the rest, such as the winning line.
    """
    if not await is_final(found):
        raise Refused(Reason.NOT_OVER, "This game is not over yet. Its review opens when it is.")
    terms = found.terms
    hidden = Result.objects.filter(game_id=terms.id, hidden=True)
    closes_at, is_hidden = await sql(lambda: (daily_closes_at(terms.cards), hidden.exists()))()
    reason = await withheld_given(closes_at, terms.cards, player_id)
    is_own = await is_owner(terms, player_id)
    if reason and not (is_own and reason is Withheld.OPEN_DAILY):
        raise reason.refusal()
    if is_hidden and not is_own:
        raise Refused(Reason.NOT_FOUND, "This result has been hidden.")
    return reason


async def disclose_deck(found: FoundGame, player_id: int | None) -> Deck:
    """The deck, for a link to the deal. Only a practice game's owner gets it before the end."""
    terms = found.terms
    terms.require_whole_deal()
    if terms.kind is not Kind.PRACTICE or not await is_owner(terms, player_id):
        await require_viewable(found, player_id)
    await require_disclosable(terms.cards, player_id)
    return terms.cards


async def accept_challenge(challenge: Challenge, player_id: int) -> Room:
    await require_disclosable(tuple(challenge.result.deck.split()), None)
    return await race_ghost(challenge, player_id)


async def start_again(found: FoundGame, player_id: int, version: int) -> Terms:
    """A practice game on the same deal, with the first `version` moves of this one made."""
    terms = found.terms
    last = await last_version(found)
    if not 0 <= version <= last:
        raise Refused(Reason.BAD_OPTION, "This game has versions 0 to %(last)s.", last=last)
    is_own = await is_owner(terms, player_id)
    if version == 0 and is_own and terms.kind is Kind.DAILY and terms.day:
        return await attempts.start_unranked(player_id, terms.day)
    if version or not (is_own and terms.kind is Kind.PRACTICE):
        await require_viewable(found, player_id)
        await require_disclosable(terms.cards, player_id)
    stored = await load(found)
    there, opening = await aside(player_id, lambda: _opening_to(stored, version))
    if there.is_final:
        raise Refused(Reason.GAME_OVER, "The game was over by then. Step back and try from there.")
    if terms.stage:  # Anyone can begin a stage afresh, so help with this game is not carried over.
        stage = stage_numbered(terms.stage)
        return await start_stage(player_id, stage, opening=opening, helped=version > 0)
    return await start_practice(
        player_id,
        there.deal.rules,
        terms.cards,
        day=terms.day,
        difficulty=terms.difficulty,
        opening=opening,
        helped=version > 0 or await help_given(terms) is not None,
    )


def _opening_to(stored: StoredGame, version: int) -> tuple[Game, list[TimedMove]]:
    """The game at that version, and the moves that lead there with nothing taken back."""
    log = parse_log(stored.log)[:version]
    there = replay(stored.terms.new_game(), log)
    return there, [log[step.version] for step in there.steps]
