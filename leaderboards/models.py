"""Each player's row on each board, and private groups."""

from django.db import models

from games.models import Player, name_to_show

# No relation here has a reverse side on Player, so `games` cannot come to depend on one.


class BoardRow(models.Model):
    """Derived from a player's ranked results, so that reading a board never adds anything up."""

    board = models.CharField(max_length=20)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    score = models.IntegerField()
    taken_back = models.IntegerField(db_default=0, help_text="Only those that break ties.")
    time_ms = models.BigIntegerField()
    played = models.PositiveIntegerField()
    cleared = models.PositiveIntegerField()
    undos = models.PositiveIntegerField()
    game_id = models.CharField(max_length=16, blank=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("player", "board"), name="one_standing"),)
        indexes = (
            models.Index(
                fields=("board", "-score", "taken_back", "time_ms", "player"), name="board_order"
            ),
        )

    def __str__(self) -> str:
        return f"{self.player} on {self.board}"


class Tally(models.Model):
    """How many rows on a board have one score, so that a rank need not count them all."""

    pk = models.CompositePrimaryKey("board", "score")
    board = models.CharField(max_length=20)
    score = models.IntegerField()
    players = models.IntegerField()

    def __str__(self) -> str:
        return f"{self.players} with {self.score} on {self.board}"


class Group(models.Model):
    id = models.CharField(max_length=16, primary_key=True)
    name = models.CharField(max_length=120)
    name_hidden = models.BooleanField(default=False)
    name_awaits_review = models.BooleanField(
        default=False, help_text="The name has changed since it was hidden."
    )
    invitation = models.CharField(max_length=16, unique=True)
    maker = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return self.name

    @property
    def shown_name(self) -> str:
        return name_to_show(self.name, is_hidden=self.name_hidden)


class Membership(models.Model):
    group = models.ForeignKey(Group, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = (models.UniqueConstraint(fields=("group", "player"), name="one_membership"),)

    def __str__(self) -> str:
        return f"{self.player} in {self.group}"


class Removal(models.Model):
    """Someone whom a group's maker removed. No link lets them back in."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="removals", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = (models.UniqueConstraint(fields=("group", "player"), name="one_removal"),)

    def __str__(self) -> str:
        return f"{self.player} out of {self.group}"
