"""The study's pictures. Colour means a faction and nothing else."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import PercentFormatter

from .balance import LEAST_VICTORY, WIN_RATE
from .claims import CLAIMS, Grid, Verdict
from .lab import REPORTS, Row
from .worlds import BASELINE, FACTIONS, OTHERS

# Okabe and Ito's colours.
COLOURS = dict(zip(FACTIONS, ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00"), strict=True))
INK, GREY, PALE = "#222222", "#8a8a8a", "#e9e9e9"
MARKS = {Verdict.HOLDS: "✓", Verdict.FAILS: "✗", Verdict.NO_EFFECT: "0", Verdict.UNCLEAR: "?"}

matplotlib.rcParams.update(
    {
        "font.size": 10,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.titlelocation": "left",
        "axes.titlesize": 11,
        "axes.titleweight": "bold",
        "figure.constrained_layout.use": True,
        "legend.frameon": False,
        # The same results give the same bytes.
        "svg.hashsalt": "candlesim",
    }
)


def save(figure: Any, name: str) -> None:
    (REPORTS / "pictures").mkdir(exist_ok=True)
    figure.savefig(REPORTS / f"pictures/{name}.svg", metadata={"Date": None})


def column(rows: Sequence[Row], name: str) -> list[float]:
    return [float(row[name]) for row in rows]


def whisker(axes: Any, row: Row, name: str, place: float, colour: str, filled: bool = True) -> None:
    axes.plot([float(row["ci_low"]), float(row["ci_high"])], [place, place], color=colour)
    axes.plot(float(row[name]), place, "o", color=colour, markerfacecolor=colour if filled else "white")


def draw_honor(rows: Sequence[Row]) -> None:
    figure = Figure(figsize=(8, 3.2))
    factions, realm = figure.subplots(1, 2, sharey=True)
    for faction in FACTIONS:
        own = [row for row in rows if row["faction"] == faction]
        factions.plot(column(own, "turn"), column(own, "mean"), color=COLOURS[faction], label=faction.title())
    factions.legend(loc="lower left", ncols=2)
    factions.set(title="Each faction's mean honor", ylabel="honor")
    total = [row for row in rows if row["faction"] == "realm"]
    turns = column(total, "turn")
    realm.fill_between(turns, column(total, "p05"), column(total, "p95"), color=PALE, label="9 games in 10")
    realm.plot(turns, column(total, "mean"), color=INK, label="mean")
    realm.legend(loc="lower left")
    realm.set(title="The realm's total")
    for axes in (factions, realm):
        axes.axhline(0, color=GREY, linewidth=0.6)
        axes.set(xlabel="turn, in games still being played", xlim=(0, turns[-1]))
    save(figure, "honor")


def draw_grid(grid: Grid) -> None:
    figure = Figure(figsize=(8, 8.6))
    axes = figure.subplots()
    line = 0.0
    for group, worlds in groupby((BASELINE, *OTHERS), lambda world: world.group):
        if group != BASELINE.group:
            axes.text(-0.7, line + 0.3, f"Other {group}", ha="right", va="center", weight="bold")
            line += 1.3
        for world in worlds:
            weight = "bold" if world is BASELINE else "normal"
            axes.text(-0.7, line, world.name, ha="right", va="center", size=9, weight=weight)
            for place, claim in enumerate(CLAIMS):
                verdict = grid[claim.number, world.name].verdict
                if verdict is Verdict.UNCLEAR:
                    fill, ink = "white", GREY
                elif verdict is grid[claim.number, BASELINE.name].verdict:
                    fill, ink = PALE, INK
                else:
                    fill, ink = INK, "white"
                axes.add_patch(Rectangle((place - 0.47, line - 0.45), 0.94, 0.9, color=fill, linewidth=0))
                axes.text(place, line, MARKS[verdict], ha="center", va="center", color=ink, size=9)
            line += 1
    for place, claim in enumerate(CLAIMS):
        axes.text(
            place, -0.8, f"{claim.number} {claim.nickname}", rotation=45, rotation_mode="anchor", size=9
        )
    key = "     ".join(f"{mark} {verdict}" for verdict, mark in MARKS.items())
    axes.text(-0.5, line + 0.5, f"{key}     dark: differs from the baseline", va="center", size=9)
    axes.set(xlim=(-0.6, len(CLAIMS) - 0.4), ylim=(line + 1, -0.6))
    axes.axis("off")
    save(figure, "verdicts")


def draw_exploits(prices: Sequence[Row], land: Sequence[Row]) -> None:
    figure = Figure(figsize=(8, 4.2))
    worth, rush = figure.subplots(1, 2, width_ratios=(1, 1.1))
    for place, row in enumerate(prices):
        whisker(worth, row, "loss", place, INK, filled=row["verdict"] not in ("useless", "unclear", "unused"))
    worth.set_yticks(range(len(prices)), [row["mechanic"] for row in prices], size=9)
    worth.axvline(0, color=GREY, linewidth=0.6)
    worth.xaxis.set_major_formatter(lambda loss, _: f"{100 * loss:.0f}".replace("-", "−"))
    worth.set(title="Win rate lost without it", xlabel="points; hollow: may be luck")
    worth.invert_yaxis()
    edges = [0, *column(land, "to_turn")]
    for how, colour, words in (("cession", INK, "sold or given"), ("conquest", GREY, "conquered")):
        rush.stairs(column(land, how), edges, color=colour, label=words, linewidth=2, baseline=None)
    rush.legend(loc="upper left")
    rush.set(title="Land passing between factions", xlabel="turn", ylabel="provinces a turn", ylim=(0, None))
    save(figure, "exploits")


def draw_balance(before: dict[str, Row], after: dict[str, Row]) -> None:
    figure = Figure(figsize=(8, 2.8))
    wins, endings = figure.subplots(1, 2)
    wins.axvspan(*WIN_RATE, color=PALE)
    endings.axvspan(LEAST_VICTORY, 0.7, color=PALE)
    panels = ((wins, "win_rate", FACTIONS), (endings, "victory_rate", ("conquest", "time", "honor")))
    for axes, family, names in panels:
        for place, name in enumerate(names):
            colour = COLOURS.get(name, INK)
            whisker(axes, before[f"{family}.{name}"], "mean", place - 0.15, colour, filled=False)
            whisker(axes, after[f"{family}.{name}"], "mean", place + 0.15, colour)
        axes.set_yticks(range(len(names)), [name.title() for name in names])
        axes.set_ylim(len(names) - 0.5, -0.5)
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    wins.set(title="Who wins", xticks=[n / 100 for n in range(16, 24)])
    endings.set(title="How games end", xlim=(0, 0.7))
    figure.supxlabel(
        "hollow: baseline     filled: balanced     shaded: the aim     lines: 95% intervals", size=9
    )
    save(figure, "balance")
