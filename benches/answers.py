"""Prints each study's CPU time to its answer, by the plain method and by the quick one, and the peer ratios.

Both methods are in the same binary, so they have the same rules and players. The defaults play a
fraction of each command's usual games, and take about ten minutes on one core.
Needs `cargo build --release`, and for the ratios what peers.py needs.
"""

import argparse
import csv
import math
import resource
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from timing import RELEASE_BINARY

METRIC = "win_rate.council"
RENOWN = "factions.council.honor.gain_factor"
SWEPT_POINTS = 11

Rows = list[dict[str, str]]


@dataclass(frozen=True)
class Method:
    flags: str
    answer: Callable[[list[Rows]], str]
    """Given the table of each seed."""


@dataclass(frozen=True)
class Job:
    command: str
    table: str
    plain: Method
    quick: Method
    seeds: int = 1


def screened(tables: list[Rows]) -> str:
    tested = [row for row in tables[0] if row["significant"]]
    reach = statistics.median((float(row["ci_high"]) - float(row["ci_low"])) / 2 for row in tested)
    found = sum(row["significant"] == "1" for row in tested)
    return f"{found} keys found; {len(tested)} tested to {100 * reach:.1f} points"


def priced(tables: list[Rows]) -> str:
    averages = [row for row in tables[0] if row["player"] == "all"]
    return f"{len(averages)} losses that add up to {sum(float(row['loss']) for row in averages):.4f}"


def tuned(tables: list[Rows]) -> str:
    return "; ".join(f"{row['verdict']} at {100 * float(row['after']):.1f}%" for row in map(first, tables))


def first(rows: Rows) -> dict[str, str]:
    return rows[0]


def named(rows: Rows) -> dict[str, str]:
    return next(row for row in rows if row["metric"] == METRIC)


def flagged(tables: list[Rows]) -> str:
    return f"found in {sum(named(rows)['significant'] == '1' for rows in tables)} of {len(tables)}"


def has_gap(rows: Rows) -> bool:
    """Tests the highest point against the lowest, unpaired, allowing for all pairs and metrics."""
    row = named(rows)
    low, high = float(row["lowest"]), float(row["highest"])
    error = math.sqrt((low * (1 - low) + high * (1 - high)) / int(row["n"]))
    tests = math.comb(SWEPT_POINTS, 2) * len(rows)
    return high - low > -statistics.NormalDist().inv_cdf(0.025 / tests) * error


def flagged_by_gap(tables: list[Rows]) -> str:
    return f"found in {sum(map(has_gap, tables))} of {len(tables)}"


JOBS = {
    "screening": Job(
        f"sensitivity baseline --metric {METRIC} --samples 8",
        "sensitivity",
        Method("--method morris", screened),
        Method("", screened),
    ),
    "prices": Job(
        "exploit baseline --only prices --tier action --games 2400",
        "mechanics",
        Method("--from-start", priced),
        Method("", priced),
    ),
    "tune": Job(
        "tune baseline --vary victory.honor=100..400 --expect victory_rate.honor=0.2..0.3 --games 1000",
        "tune",
        Method("--all-rounds", tuned),
        Method("", tuned),
    ),
    "sweep": Job(
        f"sweep baseline --vary {RENOWN}=1.1..1.5",
        "sweep_moves",
        Method("--games 180", flagged_by_gap),
        Method("--games 120", flagged),
        seeds=20,
    ),
    "compare": Job(
        f"compare baseline --set-b {RENOWN}=1.3",
        "compare",
        Method("", flagged),
        Method(f"--until {METRIC}", flagged),
    ),
}


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(binary: Path, job: Job, method: Method, out: Path) -> tuple[float, str]:
    """The mean CPU time of the whole process, and the answer."""
    began = cpu_seconds()
    tables: list[Rows] = []
    for seed in range(1, job.seeds + 1):
        folder = out / str(seed)
        flags = f"{job.command} {method.flags} --seed {seed} --threads 1 --quiet --force".split()
        subprocess.run([binary, *flags, "--out", folder], check=True)
        with (folder / f"{job.table}.csv").open(newline="") as table:
            tables.append(list(csv.DictReader(table)))
    return (cpu_seconds() - began) / job.seeds, method.answer(tables)


def report(binary: Path, names: Sequence[str], out: Path) -> None:
    print("job,plain_cpu_s,quick_cpu_s,ratio,plain_answer,quick_answer", flush=True)
    for name in names:
        job = JOBS[name]
        plain, plain_answer = measure(binary, job, job.plain, out / name / "plain")
        quick, quick_answer = measure(binary, job, job.quick, out / name / "quick")
        print(f"{name},{plain:.1f},{quick:.1f},{plain / quick:.1f},{plain_answer},{quick_answer}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=RELEASE_BINARY)
    parser.add_argument("--only", action="append", choices=[*JOBS, "peers"], help="repeat for more")
    parser.add_argument("--out", type=Path, help="keep the results in this folder")
    options = parser.parse_args()
    wanted = options.only or [*JOBS, "peers"]

    with tempfile.TemporaryDirectory() as scratch:
        report(options.binary, [name for name in JOBS if name in wanted], options.out or Path(scratch))
    if "peers" in wanted:
        print(flush=True)
        peers = Path(__file__).with_name("peers.py")
        subprocess.run([sys.executable, peers, "--binary", options.binary, "--rounds", "3"], check=True)


if __name__ == "__main__":
    main()
