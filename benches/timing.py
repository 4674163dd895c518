"""Runs candlesim and says what that cost."""

import csv
import os
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

RELEASE_BINARY = Path(__file__).parents[1] / "target/release/candlesim"


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float
    player_turns: float


def cost_of(command: Sequence[str | Path]) -> Cost:
    """`command` is a run or a sweep, without `--out`. The costs are those of the whole process."""
    with tempfile.TemporaryDirectory() as folder:
        began = time.perf_counter()
        process = subprocess.Popen([*command, "--out", folder, "--quiet"])
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            raise subprocess.CalledProcessError(process.returncode, command)
        with Path(folder, "sweep.csv" if "sweep" in command else "summary.csv").open(newline="") as table:
            rows = [row for row in csv.DictReader(table) if row["metric"] == "player_turns"]
    turns = sum(float(row["mean"]) * int(row["n"]) for row in rows)
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, turns)
