"""Measures the proposed HELP formulas against the stand-ins."""

import tomllib
from dataclasses import dataclass

from .estimates import Estimate, ratio
from .events import COURTLY
from .experiments import traced
from .lab import ROOT, Lab, Row, read_rows
from .worlds import BASELINE, Bench, World

SCENARIO = "reports/help-formulas.toml"
GAMES = 8_000


@dataclass(frozen=True)
class Proposal:
    action: str
    formula: str
    works_before: Estimate
    works_after: Estimate
    uses: Row


@dataclass(frozen=True)
class Proposals:
    each: list[Proposal]
    outcomes: dict[str, Row]


def measure_proposals(lab: Lab) -> Proposals:
    rows = read_rows(lab.play("compare", "baseline", SCENARIO, "--games", str(GAMES)) / "compare.csv")
    outcomes = {row["metric"]: row for row in rows}
    before = traced(Bench(lab, BASELINE))
    after = traced(Bench(lab, World("proposals", "proposals", SCENARIO, sizes=BASELINE.sizes)))
    tables = tomllib.loads((ROOT / SCENARIO).read_text())["diplomacy"]

    def measure(action: str) -> Proposal:
        (formula,) = tables[action].values()
        works = [ratio(games, f"landed.{action}", f"tried.{action}") for games in (before, after)]
        return Proposal(action, formula, works[0], works[1], outcomes[f"action_uses.{action}"])

    return Proposals([measure(action) for action in COURTLY], outcomes)
