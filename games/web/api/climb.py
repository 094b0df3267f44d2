"""`/api/climb`."""

from django.http import HttpRequest
from ninja import Router

from games.deals.climb import stage_numbered, stages
from games.play.practice import start_stage
from games.play.stars import ascent_of
from games.players.sessions import ensure_player, find_visitor
from games.runtime.sql import sql
from games.web.api.answers import Climb, GameId, Stage, or_refusal
from games.web.remembering import remember_practice

router = Router(tags=["climb"])


@router.get("climb", response=or_refusal(Climb))
@sql
def climb(request: HttpRequest) -> Climb:
    """Every stage, with the asker's stars."""
    player = find_visitor(request)
    ascent = ascent_of(player.id if player else None)
    described = [
        Stage(
            number=stage.number,
            stars=ascent.stars.get(stage.number, 0),
            chapter=stage.chapter.number,
            endgame=bool(stage.endgame),
            fewest_passes=stage.fewest_passes,
            win_rate=stage.win_rate,
        )
        for stage in stages()
    ]
    following = ascent.next_stage
    return Climb(stages=described, next=following.number if following else None)


@router.post("climb/{int:number}", response=or_refusal(GameId))
async def new_stage(request: HttpRequest, number: int) -> GameId:
    """Starts a practice game on a stage. No stage is locked."""
    stage = stage_numbered(number)
    terms = await start_stage((await ensure_player(request)).id, stage)
    remember_practice(request, terms)
    return GameId(id=terms.id)
