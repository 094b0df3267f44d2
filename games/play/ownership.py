"""Who may play a game: its owner, or for an embedded table the holder of its token."""

from django.core import signing

from games.models import Kind
from games.play.finding import require_game
from games.play.loading import StoredGame, load
from games.play.terms import Terms
from games.players.roster import are_one_player
from games.refusals import Reason, Refused
from games.runtime.sql import sql


def embed_token(game_id: str) -> str:
    return signing.Signer(salt="embed").signature(game_id)


def _is_token_of(game_id: str, token: str) -> bool:
    """Whether the token is this game's, under the site's present secret or an earlier one."""
    try:
        return signing.Signer(salt="embed").unsign(f"{game_id}:{token}") == game_id
    except signing.BadSignature:
        return False


async def is_owner(terms: Terms, player_id: int | None, token: str = "") -> bool:
    if terms.kind is Kind.EMBED:
        return _is_token_of(terms.id, token)
    if player_id is None or terms.owner is None:
        return False
    return player_id == terms.owner or await sql(are_one_player)(player_id, terms.owner)


async def require_owner(terms: Terms, player_id: int | None, token: str = "") -> None:
    if not await is_owner(terms, player_id, token):
        raise Refused(Reason.FORBIDDEN, "This game belongs to another player.")


async def load_own_game(game_id: str, player_id: int | None, token: str = "") -> StoredGame:
    found = await require_game(game_id)
    await require_owner(found.terms, player_id, token)
    return await load(found)
