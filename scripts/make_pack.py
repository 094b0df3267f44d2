"""Proves the deals that a device deals with no network, and writes frontend/static/deals.json.

python -m scripts.make_pack

It is seeded, so it finds the same deals every time.
"""

import json

from frontend.assets import SOURCE
from games.engine.rules import CORE_RULE_SETS, RULE_SETS, THIRTEENS
from games.solver.dealer import prove_deal
from games.solver.difficulty import LEVELS, Difficulty

DEALS_OF_A_SORT = 30


def ranks_of(rules_id: str, difficulty: Difficulty, number: int) -> str:
    deck = prove_deal(rules_id, difficulty, f"pack {rules_id} {difficulty} {number} ".encode())
    return "".join(card[0] for card in deck)


def main() -> None:
    pack = {
        rules.id: {
            level: [ranks_of(rules.id, level, number) for number in range(DEALS_OF_A_SORT)]
            for level in (LEVELS if rules in CORE_RULE_SETS else [Difficulty.WINNABLE])
        }
        for rules in RULE_SETS.values()
        if rules is not THIRTEENS  # It has Classic's.
    }
    (SOURCE / "deals.json").write_text(json.dumps(pack, indent=0) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
