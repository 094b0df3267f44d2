"""A limit on the positions a search may visit. It counts work, so verdicts are repeatable."""

DEFAULT_POSITIONS = 5_000_000


class BudgetSpent(Exception):
    """The search stopped before it knew the answer."""


class Budget:
    __slots__ = ("left",)

    def __init__(self, positions: int = DEFAULT_POSITIONS) -> None:
        self.left = positions

    def spend(self) -> None:
        self.left -= 1
        if self.left < 0:
            raise BudgetSpent
