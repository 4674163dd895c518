"""Measures what `balanced` loses by keeping plans: one of it against four that weigh everything afresh.

Needs `cargo build --release`. Each faction takes the lone seat for a fifth of the games, on its own seed. Par is 20%.
"""

import argparse
import math
from pathlib import Path

from timing import RELEASE_BINARY, winners

FACTIONS = ["fury", "castillar", "wizards", "council", "mourngrym"]


def win_rate(binary: Path, scenario: str, faction: str, games: int) -> float:
    settings = [
        "personas.afresh.routine=0",
        "factions.*.player=afresh",
        f"factions.{faction}.player=balanced",
    ]
    return (
        winners(binary, scenario, settings, games, seed=201 + FACTIONS.index(faction)).count(faction) / games
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=["baseline"], metavar="SCENARIO")
    parser.add_argument("--binary", type=Path, default=RELEASE_BINARY)
    parser.add_argument("--games", type=int, default=8000, help="for each faction")
    options = parser.parse_args()

    print("scenario,games,win_rate,ci_low,ci_high")
    for scenario in options.scenarios:
        rates = [win_rate(options.binary, scenario, faction, options.games) for faction in FACTIONS]
        mean = sum(rates) / len(rates)
        margin = 1.96 * math.sqrt(sum(rate * (1 - rate) for rate in rates) / options.games) / len(rates)
        print(
            f"{scenario},{options.games * len(rates)},{mean:.4f},{mean - margin:.4f},{mean + margin:.4f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
