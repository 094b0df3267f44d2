"""Django admin, for hiding a name, a result or a rating. Nothing else can be changed there."""

from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.contests.ratings import set_rating_hidden
from games.models import Player, Rating, Result
from leaderboards.models import Group
from leaderboards.moderation import set_name_hidden, set_result_hidden, split_tag

if TYPE_CHECKING:
    _ModelAdmin = admin.ModelAdmin[Any]
else:
    _ModelAdmin = admin.ModelAdmin


class _ModeratorAdmin(_ModelAdmin):
    show_full_result_count = False

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return [str(field) for field in self.fields or ()]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        return super().get_search_results(request, queryset, " ".join(split_tag(search_term)))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class _NameAdmin(_ModeratorAdmin):
    list_filter = ("name_awaits_review", "name_hidden")
    actions = ("hide", "show")

    @admin.action(description="Hide these names", permissions=["change"])
    def hide(self, request: HttpRequest, chosen: QuerySet[Player | Group]) -> None:
        for named in chosen:
            set_name_hidden(named, True)
        self.message_user(request, f"Hidden: {len(chosen)}.")

    @admin.action(description="Show these names again", permissions=["change"])
    def show(self, request: HttpRequest, chosen: QuerySet[Player | Group]) -> None:
        for named in chosen:
            set_name_hidden(named, False)
        self.message_user(request, f"Shown again: {len(chosen)}.")


@admin.register(Player)
class PlayerAdmin(_NameAdmin):
    list_display = fields = ("name", "tag", "name_hidden", "name_awaits_review", "last_seen")
    search_fields = ("name", "=tag")
    ordering = ("-name_awaits_review", "-last_seen")


@admin.register(Group)
class GroupAdmin(_NameAdmin):
    list_display = fields = ("name", "maker", "name_hidden", "name_awaits_review")
    list_select_related = ("maker",)
    search_fields = ("name", "=id", "maker__name", "=maker__tag")
    ordering = ("-name_awaits_review", "name")


@admin.register(Result)
class ResultAdmin(_ModeratorAdmin):
    list_display = fields = (
        "game_id",
        "player",
        "kind",
        "day",
        "score",
        "time_ms",
        "ranked",
        "hidden",
    )
    list_filter = ("ranked", "hidden", "too_fast", "kind")
    list_select_related = ("player",)
    search_fields = ("=game_id", "player__name", "=player__tag")
    actions = ("hide", "show")

    @admin.action(description="Hide these results", permissions=["change"])
    def hide(self, request: HttpRequest, results: QuerySet[Result]) -> None:
        for result in results:
            set_result_hidden(result, True)
        self.message_user(request, f"Hidden: {len(results)}.")

    @admin.action(description="Show these results again", permissions=["change"])
    def show(self, request: HttpRequest, results: QuerySet[Result]) -> None:
        for result in results:
            set_result_hidden(result, False)
        self.message_user(request, f"Shown again: {len(results)}.")


@admin.register(Rating)
class RatingAdmin(_ModeratorAdmin):
    list_display = fields = ("player", "rating", "duels", "won", "hidden")
    list_filter = ("hidden",)
    list_select_related = ("player",)
    search_fields = ("player__name", "=player__tag")
    ordering = ("-mu",)
    actions = ("hide", "show")

    @admin.display(ordering="mu")
    def rating(self, rating: Rating) -> int | None:
        return rating.shown

    @admin.action(description="Hide these ratings", permissions=["change"])
    def hide(self, request: HttpRequest, ratings: QuerySet[Rating]) -> None:
        for rating in ratings:
            set_rating_hidden(rating.player_id, True)
        self.message_user(request, f"Hidden: {len(ratings)}.")

    @admin.action(description="Show these ratings again", permissions=["change"])
    def show(self, request: HttpRequest, ratings: QuerySet[Rating]) -> None:
        for rating in ratings:
            set_rating_hidden(rating.player_id, False)
        self.message_user(request, f"Shown again: {len(ratings)}.")
