"""The figures and tables of the sections on the claims, with a guard on each reading of them."""

from collections import Counter, defaultdict
from math import inf, isclose

from . import experiments, pictures
from .claims import CLAIMS, Claim, Grid, Verdict
from .estimates import Z95, Estimate, difference, paired, rate, ratio, total
from .events import BOUNCE_TURNS
from .lab import Lab, read_rows
from .wording import Facts, columns, listed, require, show, stated, table, write_csv
from .worlds import BASELINE, OTHERS, READINGS, Bench, World, assuming

EXTRA_GAMES, EXTRA_TRACES = 2_000, 300
BIG_JUMP = 15
MIDDLE_FACTOR = 1.15
TAKES_GIFTS, NO_BONUS, NO_SANCTITY = (
    "ai-takes-gifts",
    "Council gains x1",
    "no penalty for attacking the Council",
)
NO_SALES, PLANNER = "nobody buys provinces", "one in five a planner"


def measured(grid: Grid, number: str, world: str = BASELINE.name) -> Estimate:
    estimate = grid[number, world].estimate
    if estimate is None:
        raise SystemExit(f"Claim {number} has no data in {world}. Revise reports/study/text.md.")
    return estimate


def bar(claim: Claim) -> str:
    low, high = (
        show(end, claim.form).replace(".00", "").replace(".0%", "%") for end in (claim.low, claim.high)
    )
    if claim.low == -inf:
        return f"under {high}"
    return f"over {low}" if claim.high == inf else f"{low} to {high}"


def verdicts(grid: Grid) -> Facts:
    write_csv(
        "verdicts",
        [
            {"claim": f.claim.number, "group": f.world.group, "world": f.world.name}
            | columns(f.estimate)
            | {"verdict": f.verdict}
            for f in grid.values()
        ],
    )
    pictures.draw_grid(grid)
    usual = {claim.number: grid[claim.number, BASELINE.name].verdict for claim in CLAIMS}
    rows = [
        (
            c.number,
            c.words,
            f"**{usual[c.number]}**",
            c.test,
            stated(measured(grid, c.number), c.form),
            bar(c),
        )
        for c in CLAIMS
    ]
    reversals: dict[str, list[World]] = defaultdict(list)
    for finding in grid.values():
        if finding.verdict not in (usual[finding.claim.number], Verdict.UNCLEAR):
            reversals[finding.claim.number].append(finding.world)
    readings = {
        (n, world.name) for n, worlds in reversals.items() for world in worlds if world.name in READINGS
    }
    require(readings == {("8a", TAKES_GIFTS)}, "only the reading on gifts reverses a verdict, that on 8a")
    for name in (NO_SALES, PLANNER):
        require(all(w.name != name for ws in reversals.values() for w in ws), f"'{name}' reverses nothing")

    def open_in(world: str) -> str:
        numbers = [number for number in usual if grid[number, world].verdict is Verdict.UNCLEAR]
        require(bool(numbers), f"'{world}' leaves something unclear")
        return listed(numbers)

    count = Counter(usual.values())
    return {
        "claims_table": table(("", "Claim", "Verdict", "Measure", "Result", "Holds if"), rows),
        "parts": str(len(CLAIMS)),
        "tally_of_verdicts": listed(
            f"{count[verdict]} {words}"
            for verdict, words in (
                (Verdict.HOLDS, "hold"),
                (Verdict.FAILS, "fail"),
                (Verdict.NO_EFFECT, "shows no effect"),
                (Verdict.UNCLEAR, "cannot be decided"),
            )
            if count[verdict]
        ),
        "worlds": str(len(OTHERS)),
        "readings": str(len(READINGS)),
        "cells": str(len(OTHERS) * len(CLAIMS)),
        "never_reversed": listed(number for number in usual if number not in reversals),
        "reversals": "\n".join(
            f"- **{number}** becomes *{listed(sorted({grid[number, w.name].verdict for w in worlds}))}* with: "
            f"{'; '.join(world.name for world in worlds)}."
            for number, worlds in reversals.items()
        ),
        "open_without_sales": open_in(NO_SALES),
        "open_with_planner": open_in(PLANNER),
    }


def expect(grid: Grid, number: str, verdict: Verdict, world: str = BASELINE.name) -> str:
    """The measurement behind a verdict that the text goes on to explain."""
    finding = grid[number, world]
    require(finding.verdict is verdict, f"the verdict on claim {number} in '{world}' is '{verdict}'")
    return stated(measured(grid, number, world), finding.claim.form)


def realm_honor(bench: Bench, grid: Grid) -> Facts:
    folder = bench.run(BASELINE.sizes.plain)
    pictures.draw_honor(read_rows(folder / "honor.csv"))
    net: dict[str, float] = defaultdict(float)
    for row in read_rows(folder / "honor_causes.csv"):
        net[row["cause"]] += float(row["gained"]) - float(row["lost"])
    ranked = sorted(net, key=lambda cause: -net[cause])
    write_csv("realm_honor_by_cause", [{"cause": cause, "net": net[cause]} for cause in ranked])
    require(set(ranked[:2]) == {"treaty", "renown"}, "treaties and the Council's bonus mint the most honor")
    require(ranked[-1] == "sanctity", "attacks on the Council destroy the most honor")
    require(abs(net["renown"] + net["sanctity"]) < net["renown"] / 5, "bonus and penalty nearly cancel")
    mean = ratio(experiments.plain(bench), "realm")
    (own,) = (row for row in read_rows(folder / "summary.csv") if row["metric"] == "honor_final.realm")
    require(
        isclose(mean.interval()[0], float(own["ci_low"]), abs_tol=0.001), "our intervals match candlesim's"
    )
    low, high = mean.interval()
    require(low > 0 or high < 0, "the realm's total ends away from zero")
    undrifted = ratio(bench.outcomes(EXTRA_GAMES, "factions.*.honor.drift=0"), "distance")
    require(undrifted.interval()[0] > measured(grid, "1").interval()[1], "drift holds the total in")
    expect(grid, "1", Verdict.HOLDS)
    return {
        "realm_mean": stated(mean, "{:+.0f}"),
        **{f"net_{cause}": f"{abs(net[cause]):.0f}" for cause in ("treaty", "renown", "sanctity")},
        "distance_without_drift": stated(undrifted, "{:.0f}"),
        "distance_without_sanctity": expect(grid, "1", Verdict.FAILS, NO_SANCTITY),
    }


def level_jump(bench: Bench, grid: Grid) -> Facts:
    pairs = experiments.with_and_without_jump(bench)
    big = bench.traces(EXTRA_TRACES, f"honor.level_jump={BIG_JUMP}")
    remaining = ratio(
        paired(big, bench.traces(len(pairs), "honor.level_jump=0")[:EXTRA_TRACES]), "bounces", "b.bounces"
    )
    expect(grid, "2", Verdict.FAILS)
    require(measured(grid, "2").interval()[1] < 1, "the jump prevents some bounces")
    return {
        "bounce_turns": str(BOUNCE_TURNS),
        "bounce_share": stated(ratio(pairs, "bounces", "crossings"), "{:.0%}"),
        "bounce_share_without": stated(ratio(pairs, "b.bounces", "b.crossings"), "{:.0%}"),
        "jump": f"{bench.lab.number('honor.level_jump'):g}",
        "combat_cap": f"{bench.lab.number('honor.combat_cap'):g}",
        "big_jump": str(BIG_JUMP),
        "bounces_with_big_jump": stated(remaining, "{:.0%}"),
    }


def gifts(bench: Bench, grid: Grid) -> Facts:
    expect(grid, "3", Verdict.FAILS)
    (takers,) = (Bench(bench.lab, world) for world in OTHERS if world.name == TAKES_GIFTS)
    facts = {"gift_wins_if_taken": expect(grid, "3", Verdict.FAILS, TAKES_GIFTS)}
    for name, where in (("patron_wins", bench), ("patron_wins_if_taken", takers)):
        pairs = experiments.patron_with_and_without_gifts(where)
        wins = rate(total(pairs, "won.fury"), len(pairs))
        low, high = wins.interval()
        require(low > 0.2 if where is takers else high < 0.2, "giving pays only if gifts cannot be declined")
        facts[name] = stated(wins)
    return facts | {"gift_wins": stated(measured(grid, "3"))}


def council(bench: Bench, grid: Grid) -> Facts:
    usual_drift = f"factions.council.honor.drift={bench.lab.number('honor.drift')}"
    unchecked = experiments.lead_of_council(bench.outcomes(EXTRA_GAMES, usual_drift))
    require(
        unchecked.interval()[0] > measured(grid, "4a").interval()[1], "triple drift cuts the Council's lead"
    )
    games = experiments.plain(bench)
    weakest = expect(grid, "8c", Verdict.HOLDS)
    require(total(games, "won.council") / len(games) == measured(grid, "8c").value, "the Council wins least")
    require(measured(grid, "8c").interval()[1] < 0.2, "the Council wins less than its share")
    expect(grid, "4b", Verdict.HOLDS)
    middle = Bench(bench.lab, assuming("middle", f"factions.council.honor.gain_factor={MIDDLE_FACTOR}"))
    halves = {claim: claim.measure(middle) for claim in CLAIMS if claim.number in ("4a", "4b")}
    require(all(c.judge(e, Z95) is Verdict.FAILS for c, e in halves.items()), "both halves fail in between")
    lead, share = (stated(estimate, claim.form) for claim, estimate in halves.items())
    return {
        "middle_factor": str(MIDDLE_FACTOR),
        "middle_lead": lead,
        "middle_share": share,
        "lead": expect(grid, "4a", Verdict.FAILS),
        "lead_at_usual_drift": stated(unchecked, "{:.0f}"),
        "lead_without_bonus": expect(grid, "4a", Verdict.HOLDS, NO_BONUS),
        "share_without_bonus": expect(grid, "4b", Verdict.FAILS, NO_BONUS),
        "council_wins": weakest,
        "gain_factor": f"{bench.lab.number('honor.gain_factor', '--faction', 'council'):g}",
    }


def pacts_and_spies(bench: Bench, grid: Grid) -> Facts:
    for number in ("5", "6a", "6b", "7b"):
        expect(grid, number, Verdict.HOLDS)
    expect(grid, "7a", Verdict.NO_EFFECT)
    lost = difference(experiments.with_and_without_spies(bench), "won.fury")
    require(lost.interval()[0] < 0 < lost.interval()[1], "spies do not move the win rate")
    return {
        "gift_turns": str(experiments.GIFT_TURNS),
        "hatred": show(experiments.HATRED, "{}"),
        "pact_turns": str(experiments.PACT_TURNS),
        "spies_points": stated(Estimate(-100 * lost.value, 100 * lost.error, lost.games), "{:+.1f}"),
    }


def styles(bench: Bench, grid: Grid) -> Facts:
    games = experiments.styles(bench)
    saint, villain = (ratio(games, f"fame.{persona}", f"seats.{persona}") for persona in ("saint", "villain"))
    require(saint.interval()[0] > 0 > villain.interval()[1], "saints end honorable and villains infamous")
    expect(grid, "8b", Verdict.HOLDS)
    return {
        "saint_honor": show(saint.value, "{:+.0f}"),
        "villain_honor": show(villain.value, "{:+.0f}"),
        "saint_wins": expect(grid, "8a", Verdict.FAILS),
        "saint_wins_if_taken": expect(grid, "8a", Verdict.HOLDS, TAKES_GIFTS),
    }


def tell_claims(lab: Lab, grid: Grid) -> Facts:
    facts = verdicts(grid)
    for section in (realm_honor, level_jump, gifts, council, pacts_and_spies, styles):
        facts |= section(Bench(lab, BASELINE), grid)
    return facts
