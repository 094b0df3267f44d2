"""The contents of the dialog at the end of a stage of the Climb."""

from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from frontend import backs
from frontend.pages.climb import load_ascent
from frontend.pages.next_step import step_up
from games.deals.climb import Stage
from games.engine.game import GameResult
from games.models import Result
from games.play.stars import stars_for
from games.runtime.sql import sql


@sql
def stage_result(
    request: HttpRequest, stage: Stage, row: Result, counted: GameResult
) -> HttpResponse:
    ascent, stars = load_ascent(request, row.player), stars_for(stage, counted, helped=row.helped)
    others = Result.objects.filter(player=row.player, stage=stage.number).exclude(id=row.id)
    best_of_others = others.aggregate(stars=Max("stars"))["stars"] or 0
    gained = max(0, sum(stars) - best_of_others)
    context = {
        "stage": stage,
        "result": row,
        "stars": stars,
        "passes": counted.position.recycles + 1,
        "better_before": best_of_others if best_of_others > sum(stars) else 0,
        "new_back": backs.unlocked_between(ascent.total - gained, ascent.total),
        "next_step": step_up(ascent._replace(latest=stage.number)),
    }
    return render(request, "parts/stage_result.html", context)
