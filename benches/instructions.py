"""Counts the instructions of a game with callgrind, which a busy machine does not disturb.

Needs `valgrind` and `cargo build --release`. It counts setting games up, playing and measuring them, and
not starting the program, saving checkpoints or writing tables.
"""

import argparse
import re
import tempfile
from pathlib import Path

from timing import RELEASE_BINARY, cost_of


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=RELEASE_BINARY)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--profile", type=Path, help="keep the profile, for callgrind_annotate")
    parser.add_argument("--scenario", default="baseline")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        profile = options.profile or Path(folder, "callgrind.out")
        callgrind = ["valgrind", "--quiet", "--tool=callgrind", f"--callgrind-out-file={profile}"]
        run = ["run", options.scenario, "--threads", "1", "--games", str(options.games)]
        cost = cost_of([*callgrind, "--toggle-collect=*Recorder*::play", options.binary, *run])
        (total,) = re.findall(r"^totals: (\d+)", profile.read_text(), re.MULTILINE)
    print("instructions_per_game,instructions_per_player_turn")
    print(f"{int(total) / options.games:.0f},{int(total) / cost.player_turns:.0f}")


if __name__ == "__main__":
    main()
