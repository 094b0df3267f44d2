"""What requests may carry. A field that the server does not know is ignored."""

from typing import Annotated, Any, Self, get_args, get_origin

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ModelWrapValidatorHandler,
    ValidationError,
    model_validator,
)

from games import limits
from games.contests.reactions import Reaction
from games.engine.rules import CLASSIC, RULE_SETS, parse_rules
from games.races.lobby import LIMIT_MINUTES
from games.races.room import Pace
from games.races.room_codes import parse_race_code
from games.solver.difficulty import Difficulty
from games.web.json_input import wrong_kind


def _one_of(*choices: str | None) -> Any:
    """Only describes a field. The code that uses it refuses any other value, in its own words."""
    return Field(json_schema_extra={"enum": list(choices)})


RulesId = Annotated[str, BeforeValidator(lambda given: parse_rules(given).id), _one_of(*RULE_SETS)]
Level = Annotated[str | None, _one_of(*Difficulty, None)]
RaceCode = Annotated[str, AfterValidator(parse_race_code)]


class Body(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True)

    @model_validator(mode="wrap")
    @classmethod
    def _name_the_first_fault(
        cls, given: object, validate: ModelWrapValidatorHandler[Self]
    ) -> Self:
        try:
            return validate(given)
        except ValidationError as error:
            name = str(error.errors()[0]["loc"][0])
            kind: Any = cls.model_fields[name].annotation
            raise wrong_kind(
                name, list if get_origin(kind) is list else next(iter(get_args(kind)), kind)
            ) from None


class Renaming(Body):
    name: str | None = None


class NewGame(Body):
    rules: RulesId = CLASSIC.id
    deck: str | None = Field(default=None, description="52 cards as text, in place of a new deal.")
    difficulty: Level = None


class NewEmbeddedGame(Body):
    rules: RulesId = CLASSIC.id
    difficulty: Level = None
    again: str | None = Field(
        default=None, description="The id of the token's game, to have its deck."
    )


class OfflineGame(Body):
    key: str = Field(description="Random, of 16 characters or more, and the same on every try.")
    log: str = Field(description="Such as `850:draw 1200:6d+7c`: each move's wait in ms, and it.")
    stage: int | None = Field(default=None, description="In the Climb, in place of a deck.")
    deck: str | None = None
    rules: RulesId = CLASSIC.id
    difficulty: Level = None
    owner: str = Field(default="", description="The `data-owner` of the pages that it was under.")
    age_ms: int = Field(default=0, description="How long ago it was dealt.")


class DailyChoice(Body):
    day: str | None = Field(default=None, description="For an unranked game on that day's deal.")


class Moves(Body):
    version: int = Field(description="The version that the first move is made on.")
    moves: list[str] = Field(fail_fast=True, json_schema_extra={"maxItems": limits.MOVES_PER_POST})


class StartingPoint(Body):
    version: int | None = None


class NewRace(Body):
    rules: RulesId = CLASSIC.id
    difficulty: Level = None


class Readiness(Body):
    ready: bool | None = None


class Leaving(Body):
    keep_hosting: bool | None = None


class Removal(Body):
    seat: int


class Readmission(Body):
    tag: str


class Rival(Body):
    pace: Annotated[str, _one_of(*Pace)]


class RaceSettings(Body):
    rules: RulesId = Field(default_factory=str)
    difficulty: Level = None
    minutes: int | None = Field(default=None, description=f"From 1 to {LIMIT_MINUTES[-1]}.")
    auto_start: bool | None = None
    rounds: int | None = Field(default=None, description="1, 3 or 5.")
    classroom: bool | None = None


class Holding(Body):
    held: bool | None = None


class Locking(Body):
    locked: bool | None = None


class PupilName(Body):
    seat: int
    name: str


class Reacting(Body):
    reaction: Annotated[str, _one_of(*Reaction)]


class Rematch(Body):
    seat: bool | None = Field(default=None, description="False to follow without a seat.")
    latest: bool | None = Field(
        default=None, description="True to skip the rematches that have been raced already."
    )
