"""The figures and tables of the sections on the HELP formulas and on `balanced`."""

from . import balance, pictures, proposals
from .lab import Lab, Row, read_rows
from .wording import Facts, coded, columns, listed, quoted, require, span, stated, table, write_csv
from .worlds import BASELINE, FACTIONS, Bench

ENDINGS = ("conquest", "time", "honor")
GAIN_FACTOR, HONOR_TURNS = "factions.council.honor.gain_factor", "victory.honor_turns"


def change_in_use(row: Row) -> str:
    before = float(row["a"])
    change, low, high = (float(row[name]) for name in ("diff", "ci_low", "ci_high"))
    return f"{before:.2f}, {span(change, low, high, '{:+.2f}')}"


def tell_proposals(lab: Lab) -> Facts:
    found = proposals.measure_proposals(lab)
    outcomes = [
        row for name, row in found.outcomes.items() if name.startswith(("win_rate.", "victory_rate."))
    ]
    write_csv("help_outcomes", [*outcomes, *(proposal.uses for proposal in found.each)])
    write_csv(
        "help_chances",
        [
            {"action": proposal.action, "rules": rules} | columns(estimate)
            for proposal in found.each
            for rules, estimate in (("stand-in", proposal.works_before), ("proposed", proposal.works_after))
        ],
    )
    require(all(row["significant"] == "0" for row in outcomes), "the proposals leave wins and endings alone")
    require(all(proposal.works_after.interval()[1] < 1 for proposal in found.each), "no proposal is certain")
    require(all(float(p.uses["b"]) > float(p.uses["a"]) / 4 for p in found.each), "all six stay in use")
    widest = max(abs(float(row[end])) for row in outcomes for end in ("ci_low", "ci_high"))
    rows = [
        (
            p.action.title(),
            f"`{p.formula}`",
            stated(p.works_before, "{:.0%}") if p.works_before.error else f"{p.works_before.value:.0%}",
            stated(p.works_after, "{:.0%}"),
            change_in_use(p.uses),
        )
        for p in found.each
    ]
    header = ("Action", "Proposed chance, in percent", "Works now", "Would work", "Uses a game, and change")
    return {
        "help_table": table(header, rows),
        "help_games": f"{proposals.GAMES:,}",
        "help_widest": f"{100 * widest:.1f}",
    }


def tell_balance(lab: Lab) -> Facts:
    found = balance.find_balance(lab)
    summary = Bench(lab, BASELINE).run(BASELINE.sizes.plain) / "summary.csv"
    before, after = {row["metric"]: row for row in read_rows(summary)}, found.fresh
    pictures.draw_balance(before, after)
    aims = {f"win_rate.{faction}": balance.WIN_RATE for faction in FACTIONS}
    aims |= {f"victory_rate.{ending}": (balance.LEAST_VICTORY, 1) for ending in ENDINGS}
    write_csv(
        "balance",
        [
            {"rules": rules} | rows[m]
            for rules, rows in (("baseline", before), ("balanced", after))
            for m in aims
        ],
    )

    def short(rows: dict[str, Row]) -> list[str]:
        inside = {
            m: low < float(rows[m]["ci_low"]) and float(rows[m]["ci_high"]) < high
            for m, (low, high) in aims.items()
        }
        return [metric for metric in aims if not inside[metric]]

    require(not short(after), "`balanced` meets every aim on a fresh seed")
    require(short(before) == ["win_rate.council", "victory_rate.honor"], "the baseline misses just two aims")
    require(all(float(before[m]["ci_high"]) < aims[m][0] for m in short(before)), "both fall short")
    require(found.check["verdict"] == "pass", "`check balanced` passes")
    changed = {row["key"]: row for row in found.keys if row["before"] != row["after"]}
    require(set(changed) == {GAIN_FACTOR, HONOR_TURNS}, "`balanced` changes just these two keys")
    wins = [float(after[f"win_rate.{faction}"]["mean"]) for faction in FACTIONS]
    return {
        "honor_endings": quoted(before["victory_rate.honor"]),
        "tuned_factor": changed[GAIN_FACTOR]["after"],
        "honor_turns": changed[HONOR_TURNS]["before"],
        "tuned_turns": changed[HONOR_TURNS]["after"],
        "tuned_keys": coded(row["key"] for row in found.keys),
        "search_games": f"{found.search_games:,}",
        "fresh_games": f"{balance.FRESH_GAMES:,}",
        "balanced_wins": f"{min(wins):.1%} to {max(wins):.1%}",
        "balanced_council": quoted(after["win_rate.council"]),
        "balanced_honor": quoted(after["victory_rate.honor"]),
        "balanced_endings": listed(f"{e} {quoted(after[f'victory_rate.{e}'])}" for e in ENDINGS),
        "check_games": str(balance.CHECK_GAMES),
    }
