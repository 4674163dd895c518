"""Works out a sensitivity folder's Sobol indices again with SALib, from the same samples.

    pip install SALib
    python benches/salib_check.py FOLDER

For the Ishigami function, make an empty FOLDER and fill it first:

    ISHIGAMI_OUT=FOLDER cargo test --lib studies::sensitivity

SALib does not take luck out, so the two agree only for a metric that has none.
The exit status is 1 if they differ by more than the tables' rounding.
"""

import csv
import sys
from pathlib import Path

import numpy as np  # type: ignore[import-not-found, unused-ignore]
from SALib.analyze import sobol  # type: ignore[import-not-found, import-untyped, unused-ignore]

ROUNDING = 2e-6


def read(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def main(folder: Path) -> int:
    samples = read(folder / "sensitivity_samples.csv")
    keys = list(samples[0])[2:-2]
    worst = 0.0
    for row in read(folder / "sensitivity.csv"):
        means = np.array([float(s["mean"]) for s in samples if s["metric"] == row["metric"]])
        theirs = sobol.analyze({"num_vars": len(keys), "names": keys}, means, calc_second_order=False)
        for column, name in [("first_order", "S1"), ("total", "ST")]:
            index = float(np.clip(theirs[name][keys.index(row["key"])], 0, 1))
            worst = max(worst, abs(index - float(row[column])))
            print(f"{row['metric']} {row['key']} {column}: candlesim {row[column]}, SALib {index:.6f}")
    print(f"largest difference: {worst:.7f}")
    return int(worst > ROUNDING)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
