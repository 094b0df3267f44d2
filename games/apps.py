"""Lets the higher layers of this app hear from the lower ones."""

from django.apps import AppConfig
from django.conf import settings

from games import clock
from games.days import Calendar


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.contests.ratings import export_rating, merge_ratings, rate_duel
        from games.play.attempts import merge_games
        from games.play.reserving import RESERVATION_READ
        from games.play.results import RESULTS_SAVED
        from games.play.stars import export_stars
        from games.players.merging import PLAYERS_MERGED
        from games.players.personal_data import PLAYER_DELETED, PLAYER_EXPORTED
        from games.races.aliases import export_aliases, forget_aliases
        from games.races.archive import RACE_ARCHIVED, enter_late_results, merge_races
        from games.races.room_store import terms_of_seat

        PLAYERS_MERGED.add(merge_games)
        PLAYERS_MERGED.add(merge_races)
        PLAYERS_MERGED.add(merge_ratings)
        PLAYER_DELETED.add(forget_aliases)
        PLAYER_EXPORTED.add(export_stars)
        PLAYER_EXPORTED.add(export_rating)
        PLAYER_EXPORTED.add(export_aliases)
        RACE_ARCHIVED.add(rate_duel)
        RESERVATION_READ.add(terms_of_seat)
        RESULTS_SAVED.add(enter_late_results)
        clock.follow(Calendar([(0, settings.SITE_ZONE)]))  # Until the one in SQL has been read.
