"""How candlesim's cost grows with cores, games, provinces and turns, each as a ratio within one run.

Needs `cargo build --release` and an otherwise idle machine. Each pair of commands takes turns for several
rounds, and the medians are reported.
"""

import argparse
import os
import statistics
from pathlib import Path

from timing import RELEASE_BINARY, Cost, cost_of

Words = list[str]

# The most evaluated formulas, as another designer might have put them.
REWRITTEN = {
    "loyalty.revolt": "(60 - loyalty) / 5 - units",
    "diplomacy.ratio": "100 * min(own / rival, 4)",
    "diplomacy.province_value": "run.turns * income - turn * income",
    "diplomacy.province.accept": "(offer + standing + regard + size) / 4",
    "diplomacy.standing_change": "min(favor, 0.5 * favor)",
    "diplomacy.favor": "(to_them - to_you) / max(4 * income, max(to_you, to_them)) * 100",
    "economy.income": "land + land * infrastructure / 50",
    "honor.combat": "clamp((attacker_gold + defender_gold) / defender_gold, 0, combat_cap)",
}


def sets(keys: dict[str, object]) -> Words:
    return [word for key, value in keys.items() for word in ("--set", f"{key}={value}")]


def grid_map(width: int, height: int) -> Words:
    """Five sectors that are grids, of each of which its faction starts with a quarter."""
    size = width * height
    across = [[n, n + 1] for n in range(1, size + 1) if n % width]
    down = [[n, n + width] for n in range(1, size - width + 1)]
    links = [[row * width + width, row * width + 1] for row in range(height)]
    homes = [list(range(1, size // 4 + 1))]
    return sets({"map.provinces": size, "map.borders": across + down, "map.links": links, "map.homes": homes})


def endless(turns: int) -> Words:
    """Games that last until the turn limit, or until one faction has conquered every province."""
    slow = {"victory.conquest_share": 1, "victory.honor_turns": 2000, "factions.*.forbid": "trade_province"}
    return sets({"run.turns": turns, **slow})


def pairs(cores: int, games: int) -> dict[str, tuple[Words, Words]]:
    def run(games: int, threads: int = 1) -> Words:
        return ["run", "baseline", "--games", str(games), "--threads", str(threads)]

    def sweep(points: int, games: int) -> Words:
        vary = f"honor.treaty=1.0001..{1 + points / 10_000}:0.0001"
        return ["sweep", "baseline", "--vary", vary, "--games", str(games), "--threads", str(cores)]

    many = 2 * games * cores
    return {
        f"{cores} threads against 1": (run(many), run(many, cores)),
        "a sweep of 20 games a point against one run": (run(many, cores), sweep(many // 20, 20)),
        "10 times the games": (run(2 * games, cores), run(20 * games, cores)),
        "10 times the games traced": (
            [*run(games // 10, cores), "--trace", str(games // 10)],
            [*run(games, cores), "--trace", str(games)],
        ),
        "10 times the provinces": (run(games // 2) + grid_map(4, 3), run(games // 2) + grid_map(12, 10)),
        "10 times the turns": (run(games // 8) + endless(150), run(games // 8) + endless(1500)),
        "rewritten formulas": (run(games), run(games) + sets({**REWRITTEN})),
    }


def ratios(before: Cost, after: Cost) -> tuple[float, ...]:
    turns = after.player_turns / before.player_turns
    seconds = after.seconds / before.seconds
    return seconds, turns, seconds / turns, before.megabytes, after.megabytes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=RELEASE_BINARY)
    parser.add_argument("--cores", type=int, default=os.cpu_count())
    parser.add_argument("--games", type=int, default=2000, help="sets the size of every pair")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", default="", help="the pairs whose name holds this text")
    options = parser.parse_args()
    print("pair,time_ratio,player_turns_ratio,time_per_turn_ratio,megabytes_before,megabytes_after")
    for name, (before, after) in pairs(options.cores, options.games).items():
        if options.only in name:
            rounds = [
                ratios(cost_of([options.binary, *before]), cost_of([options.binary, *after]))
                for _ in range(options.rounds)
            ]
            print(name, *(f"{statistics.median(column):.3f}" for column in zip(*rounds)), sep=",", flush=True)


if __name__ == "__main__":
    main()
