"""The design's claims as ranges for a measurement, and the verdict on each in every world."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from math import inf

from . import experiments
from .estimates import Z95, Estimate, NoData, z_for
from .lab import Lab
from .worlds import BASELINE, OTHERS, Bench, World


class Verdict(StrEnum):
    HOLDS = "holds"
    FAILS = "fails"
    NO_EFFECT = "no effect"
    UNCLEAR = "unclear"


@dataclass(frozen=True)
class Claim:
    number: str
    nickname: str
    words: str
    test: str
    measure: Callable[[Bench], Estimate]
    form: str
    low: float = -inf
    high: float = inf
    negligible: float = 0

    def judge(self, estimate: Estimate | None, z: float) -> Verdict:
        if estimate is None:
            return Verdict.UNCLEAR
        low, high = estimate.interval(z)
        if self.low < low and high < self.high:
            return Verdict.HOLDS
        if high < self.low or self.high < low:
            return Verdict.FAILS
        if -self.negligible < low and high < self.negligible:
            return Verdict.NO_EFFECT
        return Verdict.UNCLEAR


CLAIMS = (
    Claim(
        "1",
        "near zero",
        "The realm's honor stays near zero",
        "How far the five factions' total ends from zero",
        experiments.distance_from_zero,
        "{:.0f}",
        high=100,
    ),
    Claim(
        "2",
        "no bouncing",
        "The level jump stops bouncing",
        "Bounces with the jump, as a share of those without",
        experiments.bounces_left,
        "{:.0%}",
        high=0.25,
    ),
    Claim(
        "3",
        "no gift wins",
        "Nobody can give their way to victory",
        "Games that an honor-seeker wins by honor, less the same with gifts barred",
        experiments.wins_by_giving,
        "{:.1%}",
        high=0.01,
    ),
    Claim(
        "4a",
        "drift offsets",
        "Triple drift offsets the Council's gains",
        "Its final honor, less the others' mean",
        experiments.council_lead,
        "{:.0f}",
        low=-20,
        high=20,
    ),
    Claim(
        "4b",
        "Council's path",
        "The Council is the pick for an honor victory",
        "Its share of honor victories",
        experiments.council_share_of_honor_wins,
        "{:.0%}",
        low=0.2,
    ),
    Claim(
        "5",
        "hated gifts",
        "Gifts do much less for the hated",
        "Standing gained when hated, as a share of that when neutral",
        experiments.hated_gift_effect,
        "{:.0%}",
        high=0.5,
    ),
    Claim(
        "6a",
        "trade pacts",
        "Trade pacts favour the smaller",
        "Extra gold that the smaller partner spends, less the larger's",
        experiments.trade_edge,
        "{:.0f}",
        low=0,
    ),
    Claim(
        "6b",
        "research pacts",
        "Research pacts do too",
        "The same in research levels",
        experiments.research_edge,
        "{:.2f}",
        low=0,
    ),
    Claim(
        "7a",
        "spies",
        "Provincial spies are a bargain",
        "Final land lost by a faction barred from them",
        experiments.worth_of_spies,
        "{:.1%}",
        low=0,
        negligible=0.05,
    ),
    Claim(
        "7b",
        "inquisitors",
        "Inquisitors remove spies cheaply",
        "Price of the inquisitors lost for each kill, as a share of the spy's",
        experiments.price_of_a_kill,
        "{:.0%}",
        high=1,
    ),
    Claim(
        "8a",
        "honorable",
        "Honorable play is viable",
        "A `saint`'s win rate",
        experiments.saint_wins,
        "{:.1%}",
        low=0.1,
    ),
    Claim(
        "8b",
        "infamous",
        "Infamous play is viable",
        "A `villain`'s win rate",
        experiments.villain_wins,
        "{:.1%}",
        low=0.1,
    ),
    Claim(
        "8c",
        "all factions",
        "Every faction is viable",
        "The lowest win rate",
        experiments.weakest_faction,
        "{:.1%}",
        low=0.1,
    ),
)


@dataclass(frozen=True)
class Finding:
    claim: Claim
    world: World
    estimate: Estimate | None
    verdict: Verdict


Grid = dict[tuple[str, str], Finding]


def try_measure(claim: Claim, bench: Bench) -> Estimate | None:
    try:
        return claim.measure(bench)
    except NoData:
        return None


def judge_claims(lab: Lab) -> Grid:
    """Findings by claim number and world name.

    Among hundreds of cells some would differ by luck, so a new verdict must stand at an interval widened for
    all of them. To agree with the baseline takes a 95% interval.
    """
    grid: Grid = {}
    for claim in CLAIMS:
        estimate = claim.measure(Bench(lab, BASELINE))
        usual = claim.judge(estimate, z_for(len(CLAIMS)))
        grid[claim.number, BASELINE.name] = Finding(claim, BASELINE, estimate, usual)
        for world in OTHERS:
            found = try_measure(claim, Bench(lab, world))
            verdict = claim.judge(found, z_for(len(CLAIMS) * len(OTHERS)))
            if verdict is Verdict.UNCLEAR and claim.judge(found, Z95) is usual:
                verdict = usual
            grid[claim.number, world.name] = Finding(claim, world, found, verdict)
    return grid
