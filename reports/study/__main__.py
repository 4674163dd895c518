"""Plays whatever the study still lacks, then writes its text, pictures and data."""

import argparse
from pathlib import Path

from .claims import judge_claims
from .lab import REPORTS, Lab, build
from .tell_changes import tell_balance, tell_proposals
from .tell_claims import tell_claims
from .tell_exploits import tell_exploits
from .wording import rewrapped
from .worlds import FULL, SMALL, TINY


def main() -> None:
    parser = argparse.ArgumentParser(prog="reports/make", description=__doc__)
    parser.add_argument("--binary", type=Path, help="the candlesim to use (default: build one with cargo)")
    parser.add_argument("--threads", type=int, help="threads to play on (default: all cores)")
    options = parser.parse_args()
    if options.binary and not options.binary.is_file():
        parser.error(f"no such file: {options.binary}")

    lab = Lab(options.binary or build(), options.threads)
    facts = tell_balance(lab) | tell_claims(lab, judge_claims(lab)) | tell_exploits(lab) | tell_proposals(lab)
    for name, sizes in (("full", FULL), ("small", SMALL), ("tiny", TINY)):
        games = vars(sizes).values()
        facts[f"{name}_games"] = f"{min(games):,} to {max(games):,}"
    facts["all_games"] = f"{round(sum(lab.games.values()), -4):,}"
    text = Path(__file__).with_name("text.md").read_text(encoding="utf-8")
    (REPORTS / "README.md").write_text(rewrapped(text.format_map(facts)), encoding="utf-8")
    print(f"Wrote {REPORTS / 'README.md'}")


if __name__ == "__main__":
    main()
