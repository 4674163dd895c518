"""Plays a `run` or a `sweep` on a Dask cluster, and writes the folder that one machine would have.

    python cluster/dask_driver.py --scheduler tcp://HOST:8786 --out results -- run mine.toml --games 10000000

No disk is shared: the scenario goes out in each task, and each shard comes back as bytes.
"""

import argparse
import io
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Any

from distributed import Client, Future, KilledWorker, as_completed, get_worker

MOST_SHARDS = 10_000
MOST_TRIES = 3

# The status of a candlesim that refused its input, which it would on any worker.
REFUSED = 2

# The contents of a shard.json, less its shard.
Job = dict[str, Any]


class Failed(Exception):
    """Its arguments are a message and an exit status."""


def call(command: list[str], folder: str | None = None) -> str:
    """Returns the notes and warnings of a command that succeeded."""
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    except OSError as error:
        raise Failed(f"error: cannot start {command[0]}: {error}", 4) from None
    if done.returncode != 0:
        raise Failed(
            done.stderr.strip() or f"error: {command[0]} ended with {done.returncode}", done.returncode
        )
    return done.stderr


def job_in(shard: Path) -> Job:
    job: Job = json.loads((shard / "shard.json").read_text(encoding="utf-8"))
    return job | {"shard": None}


def resolve(binary: str, command: list[str]) -> Job:
    """Plays the smallest shard here. That checks the command, and folds every file it reads into one text."""
    with tempfile.TemporaryDirectory() as folder:
        notes = call([binary, *command, "--shard", f"1/{MOST_SHARDS}", "--out", folder, "--quiet"])
        sys.stderr.write(notes)
        return job_in(Path(folder))


def play_shard(binary: str, job: Job, shard: str, threads: int) -> bytes:
    """Runs on a worker, and returns the shard's folder as a zip file."""
    with tempfile.TemporaryDirectory(dir=get_worker().local_directory) as folder:
        Path(folder, "scenario.toml").write_text(job["scenarios"]["scenario.toml"], encoding="utf-8")
        flags = ["--csv-dialect", job["csv_dialect"], "--shard", shard, "--threads", str(threads), "--quiet"]
        call([binary, job["command"], "scenario.toml", *job["flags"], *flags, "--out", "shard"], folder)
        if (build := job_in(Path(folder, "shard"))["build"]) != job["build"]:
            raise Failed(f"error: a worker has candlesim {build}, and this machine has {job['build']}", 2)
        return Path(shutil.make_archive(f"{folder}/shard", "zip", f"{folder}/shard")).read_bytes()


def store(archive: bytes, folder: Path) -> None:
    """The folder appears whole or not at all."""
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        zipfile.ZipFile(io.BytesIO(archive)).extractall(f"{scratch}/shard")
        Path(scratch, "shard").rename(folder)


def play_all(client: Client, binary: str, job: Job, threads: int, folders: dict[str, Path]) -> None:
    """Dask plays a dead worker's shard again. This does so for one whose process was killed, or failed."""
    waiting: dict[Future[bytes], tuple[str, int]] = {}
    finished = as_completed()

    def submit(shard: str, tries: int) -> None:
        future = client.submit(play_shard, binary, job, shard, threads, pure=False)
        waiting[future] = (shard, tries)
        finished.add(future)

    for shard in folders:
        submit(shard, 1)
    for future in finished:
        shard, tries = waiting.pop(future)
        try:
            store(future.result(), folders[shard])
            print(f"shard {shard} is back; {len(waiting)} to go", file=sys.stderr)
        except Failed as failure:
            message, status = failure.args
            if status == REFUSED or tries == MOST_TRIES:
                raise Failed(f"{message}\nThat was shard {shard}.", status) from None
            print(f"shard {shard} ended with status {status}, and is played again", file=sys.stderr)
            submit(shard, tries + 1)
        future.release()


def drive(args: argparse.Namespace) -> None:
    out: Path = args.out.resolve()
    if (out / "manifest.json").exists() and not args.force:
        raise Failed(f"error: {out} already holds results; add --force, or choose another --out", 2)
    job = resolve(args.binary, args.command)
    if any(flag.startswith("setup.factions=") for flag in job["flags"]):
        # Workers get every key written out, so a `*` would miss the factions that a point adds.
        raise Failed("error: the driver cannot vary setup.factions; use --shard and merge for that", 2)
    # Shards wait here until they are merged, so a driver that is started again plays only the rest.
    parts = out / ".shards"
    parts.mkdir(parents=True, exist_ok=True)
    folders = {f"{i}/{args.shards}": parts / f"{i}-of-{args.shards}" for i in range(1, args.shards + 1)}
    if any(job_in(folder) != job for folder in folders.values() if folder.exists()):
        raise Failed(f"error: {parts} holds shards of another job; remove it, or choose another --out", 2)

    with Client(args.scheduler) as client:
        binary = args.worker_binary or args.binary
        play_all(client, binary, job, args.threads, {s: f for s, f in folders.items() if not f.exists()})

    flags = ["--force"] * args.force + ["--report"] * ("--report" in args.command)
    names = [folder.name for folder in folders.values()]
    call([args.binary, "merge", *names, "--out", str(out), "--quiet", *flags], str(parts))
    shutil.rmtree(parts)
    print(f"Results are in {args.out}")


def program(name: str) -> str:
    if (found := shutil.which(name)) is None:
        raise argparse.ArgumentTypeError(f"there is no program {name}")
    return str(Path(found).absolute())


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--scheduler", required=True, help="its address, such as tcp://HOST:8786")
    parser.add_argument("--out", required=True, type=Path, help="where to write the results, on this machine")
    parser.add_argument("--force", action="store_true", help="replace earlier results there")
    parser.add_argument("--shards", type=int, default=64, help="how many tasks (default: 64)")
    parser.add_argument("--threads", type=int, default=1, help="threads for each task (default: 1)")
    parser.add_argument("--binary", type=program, default="candlesim", help="candlesim on this machine")
    parser.add_argument("--worker-binary", help="candlesim on the workers (default: the same path)")
    parser.add_argument("command", nargs="+", help="after `--`: `run` or `sweep`, a scenario and its flags")
    args = parser.parse_args()
    if args.command[0] not in ("run", "sweep"):
        parser.error("the command must be `run` or `sweep`")
    if not 1 <= args.shards <= MOST_SHARDS:
        parser.error(f"--shards must be from 1 to {MOST_SHARDS}")
    try:
        drive(args)
    except Failed as failure:
        message, status = failure.args
        print(message, file=sys.stderr)
        return status if status > 0 else 4
    except (OSError, KilledWorker) as error:
        print(f"error: {error}", file=sys.stderr)
        return 4
    except KeyboardInterrupt:
        print("error: interrupted; repeat the command to play the shards that are not back", file=sys.stderr)
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
