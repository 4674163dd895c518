"""Turns results into words and tables, and stops the study when a sentence is no longer true."""

import csv
from collections.abc import Iterable, Mapping, Sequence

from .estimates import Estimate
from .lab import REPORTS, Row

Facts = dict[str, str]
PERCENT = "{:.1%}"


def require(supported: bool, statement: str) -> None:
    if not supported:
        raise SystemExit(f"The results no longer show that {statement}. Revise reports/study/text.md.")


def show(value: float, form: str) -> str:
    text = form.format(value)
    is_zero = not any(digit in text for digit in "123456789")
    return text.replace("-", "" if is_zero else "−")


def span(value: float, low: float, high: float, form: str) -> str:
    return f"{show(value, form)} ({show(low, form).rstrip('%')} to {show(high, form).rstrip('%')})"


def stated(estimate: Estimate, form: str = PERCENT) -> str:
    return span(estimate.value, *estimate.interval(), form)


def quoted(row: Row, column: str = "mean", form: str = PERCENT) -> str:
    """A figure from one of candlesim's tables, with its interval."""
    return span(float(row[column]), float(row["ci_low"]), float(row["ci_high"]), form)


def points(row: Row, column: str) -> str:
    """The same for a difference of rates, in percentage points."""
    value, low, high = (100 * float(row[name]) for name in (column, "ci_low", "ci_high"))
    return span(value, low, high, "{:.1f}")


def listed(words: Iterable[str]) -> str:
    *rest, last = words
    return f"{', '.join(rest)} and {last}" if rest else last


def coded(names: Iterable[str]) -> str:
    return listed(f"`{name}`" for name in names)


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (header, ["---"] * len(header), *rows))


def columns(estimate: Estimate | None) -> dict[str, object]:
    figures = (estimate.value, *estimate.interval(), estimate.games) if estimate else ("",) * 4
    return dict(zip(("value", "ci_low", "ci_high", "n"), figures, strict=True))


def write_csv(name: str, rows: Sequence[Mapping[str, object]]) -> None:
    (REPORTS / "data").mkdir(exist_ok=True)
    with (REPORTS / f"data/{name}.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        for row in rows:
            writer.writerow({key: round(x, 6) if isinstance(x, float) else x for key, x in row.items()})
