"""Counts the instructions of a baseline game with callgrind, which a busy machine does not disturb.

Needs `valgrind` and `cargo build --release`. Two runs of different lengths are subtracted, which takes
away the cost of starting and of writing the tables.
"""

import argparse
import re
import tempfile
from pathlib import Path

from timing import RELEASE_BINARY, cost_of


def count(binary: Path, games: int, profile: Path) -> tuple[int, float]:
    callgrind = ["valgrind", "--quiet", "--tool=callgrind", f"--callgrind-out-file={profile}"]
    cost = cost_of([*callgrind, binary, "run", "baseline", "--threads", "1", "--games", str(games)])
    (total,) = re.findall(r"^totals: (\d+)", profile.read_text(), re.MULTILINE)
    return int(total), cost.player_turns


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=RELEASE_BINARY)
    parser.add_argument("--games", type=int, default=320)
    parser.add_argument("--profile", type=Path, help="keep the longer run's profile, for callgrind_annotate")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        profile = options.profile or Path(folder, "callgrind.out")
        short, long = (count(options.binary, options.games * times, profile) for times in (1, 2))
    instructions, turns = long[0] - short[0], long[1] - short[1]
    print("instructions_per_game,instructions_per_player_turn")
    print(f"{instructions / options.games:.0f},{instructions / turns:.0f}")


if __name__ == "__main__":
    main()
