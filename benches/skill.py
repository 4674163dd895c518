"""Measures how often one player wins against four of another kind, averaged over the factions.

Needs `cargo build --release`. Each faction takes the lone seat for a fifth of the games, on its own seed.
"""

import argparse
import csv
import math
import subprocess
import tempfile
from pathlib import Path

from timing import RELEASE_BINARY

FACTIONS = ["fury", "castillar", "wizards", "council", "mourngrym"]

# The lone player, the field, and any changes to the lone player's persona.
MATCHES: dict[str, tuple[str, str, list[str]]] = {
    "balanced": ("balanced", "random", []),
    "planner": ("planner", "balanced", []),
    "planner_without_looking_ahead": ("planner", "balanced", ["personas.planner.plan.every=0"]),
}


def wins(binary: Path, match: str, faction: str, games: int) -> int:
    lone, field, changes = MATCHES[match]
    settings = [f"factions.*.player={field}", f"factions.{faction}.player={lone}", *changes]
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--games", str(games), "--seed", str(101 + FACTIONS.index(faction)), "--out", folder]
        sets = [word for setting in settings for word in ("--set", setting)]
        subprocess.run([binary, "run", "baseline", "--quiet", *flags, *sets], check=True)
        with Path(folder, "games.csv").open(newline="") as table:
            return sum(row["winner"] == faction for row in csv.DictReader(table))


def wilson(rate: float, games: int) -> tuple[float, float]:
    pull = 1.96**2 / games
    spread = math.sqrt(pull * rate * (1 - rate) + pull**2 / 4)
    return (rate + pull / 2 - spread) / (1 + pull), (rate + pull / 2 + spread) / (1 + pull)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matches", nargs="*", metavar="MATCH", help=f"any of {', '.join(MATCHES)}")
    parser.add_argument("--binary", type=Path, default=RELEASE_BINARY)
    parser.add_argument("--games", type=int, default=200, help="for each faction")
    options = parser.parse_args()

    print("match,games,win_rate,ci_low,ci_high")
    games = options.games * len(FACTIONS)
    for match in options.matches or MATCHES:
        rate = sum(wins(options.binary, match, faction, options.games) for faction in FACTIONS) / games
        low, high = wilson(rate, games)
        print(f"{match},{games},{rate:.3f},{low:.3f},{high:.3f}", flush=True)


if __name__ == "__main__":
    main()
