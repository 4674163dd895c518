"""Turns results into words and tables, and stops the study when a sentence is no longer true."""

import csv
import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence

from .estimates import Estimate
from .lab import REPORTS, Row

Facts = dict[str, str]
PERCENT = "{:.1%}"
LIST_MARKER = r"(?:-|\d\.) "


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


def rewrapped(page: str) -> str:
    """Evens out the lines of paragraphs and lists, which figures have made ragged."""

    def fill(item: str) -> str:
        marker = re.match(LIST_MARKER, item)
        indent = " " * (marker.end() if marker else 0)
        # A line that began with a number and a full stop would start a list.
        words = re.sub(r" (?=\d+\.( |$))", "\0", " ".join(item.split()))
        lines = textwrap.fill(
            words, 120, subsequent_indent=indent, break_on_hyphens=False, break_long_words=False
        )
        return lines.replace("\0", " ")

    blocks = [
        block
        if block[0] in "#|<!" or block.startswith("```")
        else "\n".join(map(fill, re.split(f"\n(?={LIST_MARKER})", block)))
        for block in page.strip().split("\n\n")
    ]
    return "\n\n".join(blocks) + "\n"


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
