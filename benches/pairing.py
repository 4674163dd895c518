"""Measures how many times fewer games a comparison of win rates needs because its two sides share their luck.

Needs `cargo build --release`. The variance of a difference in win rates, summed over the factions, is twice the share
of games whose winners differ, less a term in the square of the difference that is the same either way.
"""

import argparse
from collections import Counter
from pathlib import Path

from timing import RELEASE_BINARY, winners

CHANGES = [
    "diplomacy.letter.cost=30",
    "diplomacy.province.willingness=2",
    "espionage.base_chance=53",
    "espionage.rebellion.cost=100",
    "loyalty.conquered=48",
    "honor.withdrawal=3",
]


def saving(before: list[str], after: list[str]) -> float:
    games, wins, later_wins = len(before), Counter(before), Counter(after)
    shift = sum((wins[name] - later_wins[name]) ** 2 for name in wins | later_wins) / games**2
    apart = 1 - sum(wins[name] * later_wins[name] for name in wins) / games**2
    paired = sum(one != other for one, other in zip(before, after, strict=True)) / games
    return (2 * apart - shift) / (2 * paired - shift) if paired > 0 else float("inf")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=RELEASE_BINARY)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--set", action="append", default=[], help="a setting for both sides")
    options = parser.parse_args()

    print("change,saving")
    before = winners(options.binary, "baseline", options.set, options.games, seed=1)
    for change in CHANGES:
        after = winners(options.binary, "baseline", [*options.set, change], options.games, seed=1)
        print(f"{change},{saving(before, after):.2f}", flush=True)


if __name__ == "__main__":
    main()
