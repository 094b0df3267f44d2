"""Lets the boards and groups hear of results, merges and deletions."""

from django.apps import AppConfig


class LeaderboardsConfig(AppConfig):
    name = "leaderboards"

    def ready(self) -> None:
        from games.contests.ratings import RATINGS_CHANGED
        from games.play.results import RESULTS_SAVED
        from games.players.merging import PLAYERS_MERGED
        from games.players.personal_data import PLAYER_DELETED, PLAYER_EXPORTED, PLAYERS_TO_KEEP
        from leaderboards import badges, groups, rows

        RESULTS_SAVED.add(rows.count_results)
        RATINGS_CHANGED.add(rows.count_ratings)
        # `games` comes first in INSTALLED_APPS, so it has moved the results by then.
        PLAYERS_MERGED.add(rows.merge_rows)
        PLAYERS_MERGED.add(groups.merge_memberships)
        PLAYER_DELETED.add(groups.leave_all_groups)
        PLAYER_DELETED.add(rows.remove_rows)
        PLAYER_EXPORTED.add(groups.export_groups)
        PLAYER_EXPORTED.add(badges.export_badges)
        PLAYERS_TO_KEEP.add(groups.ids_of_all_members)
        PLAYERS_TO_KEEP.add(rows.ids_on_rating_board)
