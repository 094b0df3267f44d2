"""Boards, streaks, groups and statistics, all worked out from finished games."""
