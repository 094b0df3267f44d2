"""How the benchmarks sum up and print what they measured."""

import math
from collections.abc import Sequence


def percentile(values: Sequence[float], percent: float) -> float:
    return sorted(values)[max(0, math.ceil(len(values) * percent / 100) - 1)]


def milliseconds(seconds: Sequence[float], *percents: float) -> str:
    return ", ".join(f"p{each} {1000 * percentile(seconds, each):.1f} ms" for each in percents)


def report(name: str, figures: str) -> None:
    print(f"{name:<46}{figures}", flush=True)
