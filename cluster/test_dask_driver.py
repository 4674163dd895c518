"""Tests the driver on a real local scheduler with two worker processes, killing a worker and a candlesim mid-run.

python cluster/test_dask_driver.py target/debug/candlesim
"""

import logging
import subprocess
import sys
import tempfile
from pathlib import Path

from distributed import LocalCluster

DRIVER = Path(__file__).absolute().with_name("dask_driver.py")

# Stands in for candlesim on the workers. It notes which worker asked for what, and the first time that
# shard 3/6 is played, kills that worker before the shard can come back. The first play of 5/6 is killed itself.
WRAPPER = """#!/bin/sh
echo "$PPID $*" >> "{folder}/calls"
case "$*" in *5/6*) mkdir "{folder}/died" 2>/dev/null && kill -9 $$ ;; esac
"{binary}" "$@" || exit
case "$*" in *3/6*) mkdir "{folder}/killed" 2>/dev/null && kill -9 "$PPID" ;; esac
exit 0
"""

JOBS = {
    "run": ["run", "mine.toml", "--games", "60", "--trace", "15", "--set", "victory.honor=40"],
    "sweep": [
        "sweep",
        "mine.toml",
        "--games",
        "9",
        "--vary",
        "victory.honor=30,200",
        "--csv-dialect",
        "semicolon",
    ],
}


def files(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def main() -> None:
    binary = str(Path(sys.argv[1]).absolute())
    with (
        tempfile.TemporaryDirectory() as name,
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
            worker_dashboard_address="127.0.0.1:0",
            silence_logs=logging.CRITICAL,
        ) as cluster,
    ):
        folder = Path(name)
        (folder / "base.toml").write_text("run.turns = 12\n")
        (folder / "mine.toml").write_text('extends = "base.toml"\nrun.seed = 7\n')
        wrapper = folder / "wrapper"
        wrapper.write_text(WRAPPER.format(folder=folder, binary=binary))
        wrapper.chmod(0o755)

        for out, job in JOBS.items():
            flags = ["--scheduler", cluster.scheduler_address, "--shards", "6", "--out", out]
            programs = ["--binary", binary, "--worker-binary", str(wrapper)]
            subprocess.run([sys.executable, DRIVER, *flags, *programs, "--", *job], cwd=folder, check=True)
            subprocess.run([binary, *job, "--out", f"{out}-alone", "--quiet"], cwd=folder, check=True)
            assert files(folder / out) == files(folder / f"{out}-alone"), f"the {out} differs"

        calls = (folder / "calls").read_text().splitlines()
        workers = {call.split()[0] for call in calls if " run " in call and "3/6" in call}
        assert len(workers) >= 2, "shard 3/6 was not played again by another process"
        assert sum(" run " in call and "5/6" in call for call in calls) >= 2, "shard 5/6 was not played again"
        assert not any(name in call or "mine.toml" in call for call in calls), "a worker was sent a path"
    print("The cluster gave the bytes of one machine, though a worker and a process were killed.")


if __name__ == "__main__":
    main()
