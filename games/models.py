"""What outlives a game in progress: players, dailies, results and finished races."""

from django.db import models
from django.utils.translation import gettext as _

from games.engine.game import Status
from games.engine.moves import PAUSE
from games.formats import FORMAT

FIRST_FORMAT_TO_COUNT_TAKEN_BACK = 4
"""A daily stored before it is ranked by score and time alone, as it was when it was played."""


class Kind(models.TextChoices):
    PRACTICE = "practice"
    DAILY = "daily"
    RACE = "race"
    EMBED = "embed"


class RaceKind(models.TextChoices):
    FRIENDS = "friends"
    CLASSROOM = "classroom"
    DUEL = "duel"


class Outcome(models.IntegerChoices):
    LOST = -1
    TIED = 0
    WON = 1


class Blame(models.IntegerChoices):
    """A review's verdict on a game: no move lost it, or one did by luck, or one did foreseeably."""

    NO_MOVE = 0
    LUCK = 1
    FORESEEABLE = 2


def name_to_show(name: str, *, is_hidden: bool) -> str:
    return _("Hidden name") if is_hidden else name


class Player(models.Model):
    # Random, so that an old cookie can never come to mean somebody else.
    id = models.BigIntegerField(primary_key=True, editable=False)
    name = models.CharField(max_length=120)
    tag = models.CharField(max_length=4, help_text="Tells players of one name apart.")
    name_hidden = models.BooleanField(default=False)
    name_awaits_review = models.BooleanField(
        default=False, help_text="The name has changed since it was hidden."
    )
    recovery_serial = models.PositiveIntegerField(default=0)
    session_serial = models.PositiveIntegerField(
        default=0, help_text="A session with a lower one has been signed out."
    )
    spared_device = models.CharField(
        max_length=16, blank=True, help_text="The device that signed the others out."
    )
    merged_into = models.ForeignKey("self", models.CASCADE, null=True, related_name="merged")
    created_at = models.DateTimeField()
    last_seen = models.DateField(db_index=True)

    class Meta:
        indexes = (models.Index(fields=("created_at", "id"), name="player_arrivals"),)

    def __str__(self) -> str:
        return f"{self.name} #{self.tag}"

    @property
    def shown_name(self) -> str:
        return name_to_show(self.name, is_hidden=self.name_hidden)


class AccessCode(models.Model):
    """A transfer code, which expires, or a recovery code, which does not."""

    digest = models.CharField(max_length=64, primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="access_codes")
    expires_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Code of {self.player}"


class Daily(models.Model):
    day = models.DateField(primary_key=True)
    format = models.PositiveSmallIntegerField(default=FORMAT)
    deck = models.CharField(max_length=155)
    pyramid_ranks = models.CharField(max_length=28, db_index=True)
    win_rate = models.FloatField(help_text="Percent of tries won by taking any pair on sight.")
    best_score = models.IntegerField()

    def __str__(self) -> str:
        return self.day.isoformat()

    @property
    def counts_taken_back(self) -> bool:
        return self.format >= FIRST_FORMAT_TO_COUNT_TAKEN_BACK


class ZoneChange(models.Model):
    """A change of the site's time zone. `games.days` works out each daily's hours from these."""

    since_ms = models.BigIntegerField()
    zone = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.zone


class Attempt(models.Model):
    """A player's one ranked game of a daily.

    It is in SQL so that its start time is kept even if the live store loses the game.
    """

    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts", db_index=False)
    day = models.DateField()
    game_id = models.CharField(max_length=16, unique=True)
    started_at = models.DateTimeField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("player", "day"), name="one_attempt_a_day"),)

    def __str__(self) -> str:
        return f"{self.player} on {self.day}"


class Result(models.Model):
    """The point at which a game counts, with all that is needed to replay the game."""

    game_id = models.CharField(max_length=16, unique=True)
    format = models.PositiveSmallIntegerField(default=FORMAT)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="results")
    kind = models.CharField(max_length=8, choices=Kind)
    rules = models.CharField(max_length=16)
    difficulty = models.CharField(max_length=8, blank=True)
    day = models.DateField(null=True, help_text="The daily whose deal this is.")
    race = models.CharField(max_length=6, blank=True)
    deck = models.CharField(max_length=155)
    log = models.TextField()
    version = models.PositiveIntegerField()
    started_at = models.DateTimeField()
    status = models.CharField(max_length=8)
    score = models.IntegerField()
    time_ms = models.BigIntegerField()
    undos = models.PositiveIntegerField()
    taken_back = models.PositiveIntegerField(default=0)
    helped = models.BooleanField(default=False)
    score_before_help = models.IntegerField(null=True)
    too_fast = models.BooleanField(default=False)
    ranked = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False)
    blame = models.PositiveSmallIntegerField(
        choices=Blame, null=True, help_text="Once the game has been reviewed."
    )
    stage = models.PositiveSmallIntegerField(null=True, help_text="Its number in the Climb.")
    stars = models.PositiveSmallIntegerField(null=True)
    endgame = models.JSONField(null=True, help_text="The position that the stage began in.")

    class Meta:
        indexes = (models.Index(fields=("started_at", "player"), name="result_activity"),)

    def __str__(self) -> str:
        return f"{self.game_id}: {self.score}"

    @property
    def cleared(self) -> bool:
        return self.status == Status.WON

    @property
    def was_paused(self) -> bool:
        return f":{PAUSE.text}" in self.log

    @property
    def unaided_score(self) -> int | None:
        return self.score_before_help if self.helped else self.score


class Challenge(models.Model):
    code = models.CharField(max_length=16, primary_key=True)
    result = models.OneToOneField(Result, models.CASCADE, related_name="challenge")
    followers = models.ManyToManyField(Player, related_name="challenges_followed")
    """The players who took up the challenge with a game of their own, while its daily was open."""

    def __str__(self) -> str:
        return self.code


class ArchivedRace(models.Model):
    """A race that is over, so that its link outlives the live store."""

    code = models.CharField(max_length=6, primary_key=True)
    format = models.PositiveSmallIntegerField(default=FORMAT)
    room = models.TextField()
    standings = models.JSONField()
    challenge = models.ForeignKey(Challenge, models.SET_NULL, null=True, related_name="races")
    started_at = models.DateTimeField()
    kind = models.CharField(max_length=10, choices=RaceKind, db_default=RaceKind.FRIENDS.value)
    host = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="races_hosted")
    pupils = models.ManyToManyField(Player, related_name="classrooms")
    """The players who have an alias in its room, whether or not they raced."""
    first_round = models.CharField(
        max_length=6, blank=True, db_default="", help_text="Its code, in a match's later rounds."
    )

    class Meta:
        indexes = (
            models.Index(fields=("started_at",), name="race_activity"),
            models.Index(fields=("first_round",), name="later_rounds"),
        )

    def __str__(self) -> str:
        return self.code


class RaceEntry(models.Model):
    """One person's part in an archived race. Ghosts and computer rivals have none."""

    race = models.ForeignKey(ArchivedRace, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.CASCADE, related_name="race_entries")
    rank = models.PositiveSmallIntegerField()
    result = models.OneToOneField(Result, models.CASCADE, related_name="race_entry")

    def __str__(self) -> str:
        return f"{self.player} in {self.race}"


class DuelEntry(models.Model):
    """One person's side of a duel, with all that is needed to rate it again or to be its ghost."""

    format = models.PositiveSmallIntegerField(default=FORMAT)
    race = models.ForeignKey(ArchivedRace, models.CASCADE, related_name="duel_entries")
    player = models.ForeignKey(Player, models.CASCADE, related_name="duel_entries", db_index=False)
    # No constraint, because a result can be written after its race was archived.
    result = models.OneToOneField(
        Result, models.DO_NOTHING, to_field="game_id", db_constraint=False, related_name="+"
    )
    played_at = models.DateTimeField()
    outcome = models.SmallIntegerField(choices=Outcome)
    mu = models.FloatField(help_text="The player's skill before it.")
    sigma = models.FloatField()
    opponent = models.BigIntegerField(
        null=True, help_text="A player's id, which outlasts them. None for a computer."
    )
    opponent_game = models.CharField(max_length=16, blank=True, db_index=True)
    opponent_mu = models.FloatField(default=0)
    opponent_sigma = models.FloatField(default=0)
    is_void = models.BooleanField(default=False, help_text="Either game's result is hidden.")
    is_superseded = models.BooleanField(default=False, help_text="A merge kept another rating.")
    change = models.FloatField(null=True, help_text="To the player's mu. None if it is not rated.")
    is_limited = models.BooleanField(default=False, help_text="By a day's gain from one opponent.")
    makes_a_ghost = models.BooleanField()

    class Meta:
        indexes = (
            models.Index(fields=("player", "played_at"), name="own_duels"),
            models.Index(fields=("mu",), condition=models.Q(makes_a_ghost=True), name="ghosts"),
        )

    def __str__(self) -> str:
        return f"{self.player} in {self.race}"


class Rating(models.Model):
    """Derived from a player's duel entries."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="rating")
    mu = models.FloatField()
    sigma = models.FloatField()
    duels = models.PositiveIntegerField(default=0, help_text="Those that were rated.")
    won = models.PositiveIntegerField(default=0)
    hidden = models.BooleanField(default=False, help_text="From the board, and so are its ghosts.")

    def __str__(self) -> str:
        return f"{self.player}: {self.shown}"

    @property
    def shown(self) -> int | None:
        return round(self.mu) if self.duels else None
