"""Finds the scenario `balanced`, confirms it on a fresh seed, and records its baseline for `check`."""

import shutil
from dataclasses import dataclass

from .lab import ROOT, Lab, Row, digest, each, read_rows

SCENARIO = "src/models/candlebre/scenarios/balanced.toml"
RECORD = "reports/balanced-baseline.toml"
# Only assumed keys may move, so that every number which the design states is kept.
RANGES = (
    "factions.council.honor.gain_factor=1..3",
    "factions.council.honor.sanctity=0..15",
    "victory.honor_turns=1..5",
)
WIN_RATE, LEAST_VICTORY = (0.18, 0.22), 0.1
FRESH_SEED, FRESH_GAMES = 2, 20_000
CHECK_GAMES = 12_000


@dataclass(frozen=True)
class Balance:
    keys: list[Row]
    search_games: int
    fresh: dict[str, Row]
    check: Row


def find_balance(lab: Lab) -> Balance:
    aims = (f"win_rate.*={WIN_RATE[0]}..{WIN_RATE[1]}", f"victory_rate.*={LEAST_VICTORY}..")
    search = lab.play(
        "tune",
        "baseline",
        *each("--vary", RANGES),
        *each("--expect", aims),
        "--games",
        "6000",
        "--rounds",
        "5",
    )
    found = (search / "tuned.toml").read_text()
    (ROOT / SCENARIO).write_text(
        "# Found by `candlesim tune`, and written by reports/make. reports/README.md has the evidence.\n"
        'description = "The smallest change found that evens out the factions and the ways to win"\n'
        + found[found.index("extends") :]
    )
    fresh = lab.play("run", SCENARIO, "--seed", str(FRESH_SEED), "--games", str(FRESH_GAMES))

    record = lab.folder / f"baseline-{digest(found, str(CHECK_GAMES))}"
    size = ("--games", str(CHECK_GAMES))
    if not record.exists():
        lab.ask("check", SCENARIO, "--baseline", str(record), "--update", *size, *lab.threads)
    shutil.copy(record, ROOT / RECORD)
    (check,) = read_rows(lab.play("check", SCENARIO, "--baseline", RECORD, *size) / "verdicts.csv")
    return Balance(
        keys=read_rows(search / "tune_keys.csv"),
        search_games=int(read_rows(search / "tune_rounds.csv")[-1]["games"]),
        fresh={row["metric"]: row for row in read_rows(fresh / "summary.csv")},
        check=check,
    )
