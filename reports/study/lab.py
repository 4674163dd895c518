"""Runs candlesim, and keeps each finished run so that it is never played twice."""

import csv
import hashlib
import json
import shutil
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
REPORTS = ROOT / "reports"

Row = dict[str, str]


def digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:10]


def read_rows(path: Path) -> list[Row]:
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def each(flag: str, values: Iterable[str]) -> list[str]:
    return [part for value in values for part in (flag, value)]


def build() -> Path:
    subprocess.run(["cargo", "build", "--release", "--locked"], cwd=ROOT, check=True)
    return ROOT / "target/release/candlesim"


class Lab:
    def __init__(self, binary: Path, threads: int | None) -> None:
        self.binary = binary.resolve()
        self.threads = ["--threads", str(threads)] if threads else []
        self.games: dict[Path, int] = {}
        self.folder = REPORTS / "runs/study" / self.behaviour()

    def behaviour(self) -> str:
        """Names what this binary does, so that runs of other rules or players are never reused."""
        probe = REPORTS / "runs/study/probe"
        self.ask("run", "persona-pool", "--games", "100", "--out", str(probe), "--force", *self.threads)
        return digest(json.loads((probe / "manifest.json").read_text())["fingerprint"])

    def ask(self, *arguments: str, allowed: Sequence[int] = (0,)) -> str:
        done = subprocess.run(
            [self.binary, *arguments], cwd=ROOT, capture_output=True, text=True, check=False
        )
        if done.returncode not in allowed:
            sys.exit(f"candlesim {' '.join(arguments)} ended with status {done.returncode}:\n{done.stderr}")
        return done.stdout

    def play(self, *arguments: str, variant: str = "") -> Path:
        """The results of a command. Scenario files count by their contents."""
        files = [(ROOT / argument).read_text() for argument in arguments if argument.endswith(".toml")]
        folder = self.folder / f"{arguments[0]}-{digest(*arguments, *files, variant)}"
        # An interrupted run has a manifest too; only a finished one has its screen.
        if not (folder / "screen.txt").exists():
            print("candlesim", *arguments, file=sys.stderr, flush=True)
            shutil.rmtree(folder, ignore_errors=True)
            # A check that fails is still a result, which the study then judges.
            allowed = (0, 1, 3) if arguments[0] == "check" else (0,)
            screen = self.ask(*arguments, "--out", str(folder), *self.threads, allowed=allowed)
            (folder / "screen.txt").write_text(screen)
        sides = 2 if arguments[0] == "compare" else 1
        self.games[folder] = sides * json.loads((folder / "manifest.json").read_text())["games"]
        return folder

    def evaluate(self, key: str, *inputs: str) -> list[float]:
        """A key's value, or a formula's for each combination of inputs."""
        table = self.ask("eval", key, *inputs, "--format", "csv")
        return [float(row[key]) for row in csv.DictReader(table.splitlines())]

    def number(self, key: str, *inputs: str) -> float:
        (value,) = self.evaluate(key, *inputs)
        return value
