"""Times single skirmish fights in candlesim beside the same fights in NumPy and in Numba.

    pip install numpy numba
    cargo build --release
    python benches/skirmish.py target/release/candlesim

Everything runs on one core and is timed in CPU seconds. candlesim's time is that of its whole process,
files included. The peers' time leaves out start-up and compilation. All three must agree with the exact odds.
"""

import argparse
import csv
import math
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numba
import numpy as np

HIT_POINTS = 100
DIE = 1000
# Small enough for NumPy's arrays to stay in the cache, which is where it is fastest.
BATCH = 20_000


class Fight(NamedTuple):
    attacker: str
    defender: str
    terrain: str
    attack: int
    defence: int
    retreat: float
    exact_win: float


FIGHTS = [
    Fight("laser_infantry", "scout_patrol", "base", 300, 200, 0.0, 0.9006),
    Fight("laser_infantry", "synthetical_sentinel", "flat", 300, 240, 0.0, 0.7511),
    Fight("scout_rover", "scout_patrol", "base", 200, 270, 0.3, 0.2130),
    Fight("impact_rover", "plasma_sentinels", "base", 500, 740, 0.3, 0.1043),
]

# Given the defender's share of the die, both hits, the chance of retreat and a number of fights,
# a peer returns the wins and the retreats.
Peer = Callable[[int, int, int, float, int], tuple[int, int]]

RNG = np.random.default_rng(1)


def with_numpy(odds: int, dealt: int, taken: int, retreat: float, fights: int) -> tuple[int, int]:
    wins = retreats = 0
    for _ in range(fights // BATCH):
        attacker = np.full(BATCH, HIT_POINTS)
        defender = np.full(BATCH, HIT_POINTS)
        while (fighting := (attacker > 0) & (defender > 0)).any():
            lost_round = RNG.integers(0, DIE, BATCH) < odds
            attacker -= taken * (fighting & lost_round)
            defender -= dealt * (fighting & ~lost_round)
        wins += int((defender <= 0).sum())
        retreats += int(((attacker <= 0) & (RNG.random(BATCH) < retreat)).sum())
    return wins, retreats


@numba.njit()
def with_numba(odds: int, dealt: int, taken: int, retreat: float, fights: int) -> tuple[int, int]:
    wins = retreats = 0
    for _ in range(fights):
        attacker = defender = HIT_POINTS
        while attacker > 0 and defender > 0:
            if np.random.random() * DIE < odds:
                attacker -= taken
            else:
                defender -= dealt
        if defender <= 0:
            wins += 1
        elif np.random.random() < retreat:
            retreats += 1
    return wins, retreats


def check(wins: float, exact: float, fights: float) -> None:
    """The allowance is five standard errors, and the rounding of the published odds."""
    if abs(wins - exact) > 5 * math.sqrt(exact * (1 - exact) / fights) + 1e-4:
        raise SystemExit(f"{wins:.4f} of {fights} fights were won, where the exact odds are {exact}")


def time_peer(peer: Peer, fights: int) -> float:
    began = time.process_time()
    for fight in FIGHTS:
        attack, defence = fight.attack, fight.defence
        mean = (attack + defence + 1) // 2
        dealt, taken = 20 * (attack + mean) // (defence + mean), 20 * (defence + mean) // (attack + mean)
        wins, _ = peer(DIE * defence // (attack + defence), dealt, taken, fight.retreat, fights)
        check(wins / fights, fight.exact_win, fights)
    return (time.process_time() - began) / (fights * len(FIGHTS))


def candlesim(binary: Path, arguments: Sequence[str], table: str) -> tuple[float, list[dict[str, str]]]:
    """The CPU seconds of one command, and the rows of a table that it wrote."""

    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    with tempfile.TemporaryDirectory() as folder:
        began = spent()
        subprocess.run([binary, *arguments, "--threads=1", "--quiet", f"--out={folder}"], check=True)
        seconds = spent() - began
        with (Path(folder) / table).open(encoding="utf-8", newline="") as file:
            return seconds, list(csv.DictReader(file))


def time_matrix(binary: Path, games: int) -> float:
    """Each game fights every pairing 64 times. Air strikes take time too, but are not counted as fights."""
    arguments = ["run", "skirmish", f"--games={games}", f"--set=review.matrix_games={games}"]
    seconds, rows = candlesim(binary, arguments, "matrix.csv")
    duels = [row for row in rows if row["attacker"] not in ("missile_needlejet", "missile_interceptor")]
    for row in duels:
        check(float(row["simulated_win"]), float(row["win"]), int(row["fights"]))
    return seconds / sum(int(row["fights"]) for row in duels)


def time_games(binary: Path, games: int) -> float:
    """Each game is one fight, with a random stream of its own and all its metrics."""
    total = 0.0
    for fight in FIGHTS:
        sets = [f"--set=skirmish.attacker={fight.attacker}", f"--set=skirmish.defender={fight.defender}"]
        arguments = [
            "sweep",
            "skirmish",
            f"--games={games}",
            f"--vary=skirmish.terrain={fight.terrain}",
            *sets,
        ]
        seconds, rows = candlesim(binary, arguments, "sweep.csv")
        check(
            next(float(row["mean"]) for row in rows if row["metric"] == "outcome.win"), fight.exact_win, games
        )
        total += seconds
    return total / (games * len(FIGHTS))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("binary", type=Path, help="a release build of candlesim")
    binary: Path = parser.parse_args().binary.resolve()
    with_numba(500, 20, 20, 0.0, 1)
    timers: dict[str, Callable[[], float]] = {
        "NumPy": lambda: time_peer(with_numpy, 1_000_000),
        "Numba": lambda: time_peer(with_numba, 2_000_000),
        "candlesim, matrix": lambda: time_matrix(binary, 10_000),
        "candlesim, a fight a game": lambda: time_games(binary, 10_000_000),
    }
    passes = [{name: timer() for name, timer in timers.items()} for _ in range(3)]
    best = {name: min(times[name] for times in passes) for name in timers}
    print(f"NumPy {np.__version__}, Numba {numba.__version__}; the best of {len(passes)} passes")
    print(f"{'':26}{'ns a fight':>12}{'x NumPy':>10}{'x Numba':>10}")
    for name, seconds in best.items():
        print(f"{name:26}{seconds * 1e9:12.1f}{best['NumPy'] / seconds:10.1f}{best['Numba'] / seconds:10.1f}")


if __name__ == "__main__":
    main()
