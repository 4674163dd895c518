"""One measurement for each claim. Each takes a bench, so that it can be repeated in every world."""

from dataclasses import replace

from .estimates import Estimate, Tally, Totals, difference, jackknife, paired, rate, ratio, total
from .worlds import FACTIONS, Bench

PATRON = ("personas.patron.honor=40", "personas.patron.glory=5", "factions.fury.player=patron")
PROVINCIAL_SPIES = ("place_spy", "plant_spy")
PACTS = ("tariffs", "favored_partner", "pool_research")
GIFT_TURNS, HATRED = 30, -90
PACT_TURNS = 50
SMALLER, LARGER = "castillar", "fury"


def plain(bench: Bench) -> list[Tally]:
    return bench.outcomes(bench.world.sizes.plain)


def traced(bench: Bench) -> list[Tally]:
    return bench.traces(bench.world.sizes.traced)


def distance_from_zero(bench: Bench) -> Estimate:
    return ratio(plain(bench), "distance")


def with_and_without_jump(bench: Bench) -> list[Tally]:
    return paired(traced(bench), bench.traces(bench.world.sizes.traced, "honor.level_jump=0"))


def bounces_left(bench: Bench) -> Estimate:
    return ratio(with_and_without_jump(bench), "bounces", "b.bounces")


def patron_with_and_without_gifts(bench: Bench) -> list[Tally]:
    games = bench.world.sizes.patron
    return paired(bench.outcomes(games, *PATRON), bench.outcomes(games, *PATRON, bars={"fury": ["gift"]}))


def wins_by_giving(bench: Bench) -> Estimate:
    gain = difference(patron_with_and_without_gifts(bench), "by_honor.fury")
    # Where no game differs, the interval still reaches 3/n: the rule of three.
    return replace(gain, error=max(gain.error, 1.53 / gain.games))


def lead_of_council(games: list[Tally]) -> Estimate:
    def lead(of: Totals) -> float:
        others = sum(of(f"honor.{name}") for name in FACTIONS if name != "council") / (len(FACTIONS) - 1)
        return (of("honor.council") - others) / of("games")

    return jackknife(games, lead)


def council_lead(bench: Bench) -> Estimate:
    return lead_of_council(plain(bench))


def council_share_of_honor_wins(bench: Bench) -> Estimate:
    games = plain(bench)
    return rate(total(games, "by_honor.council"), total(games, "by_honor"))


def gifts_from(bench: Bench, opinion: int) -> list[Tally]:
    """Few opinions are still neutral when gifts come within reach, so this stages an opening with gifts."""
    stage = (f"run.turns={GIFT_TURNS}", "diplomacy.gift.level=1", f"factions.*.standing.*={opinion}")
    return bench.traces(bench.world.sizes.staged, *stage)


def hated_gift_effect(bench: Bench) -> Estimate:
    """Mantel and Haenszel's ratio, which compares only gifts of like size and date."""
    openings = zip(gifts_from(bench, 0), gifts_from(bench, HATRED), strict=True)
    games = [{key: a.get(key, 0) + b.get(key, 0) for key in a | b} for a, b in openings]
    strata = sorted({key.split("@")[1] for game in games for key in game if key.startswith("gifts.hated@")})

    def effect(of: Totals) -> float:
        hated = neutral = 0.0
        for stratum in strata:
            to_hated, to_neutral = of(f"gifts.hated@{stratum}"), of(f"gifts.neutral@{stratum}")
            if to_hated and to_neutral:
                hated += of(f"goodwill.hated@{stratum}") * to_neutral / (to_hated + to_neutral)
                neutral += of(f"goodwill.neutral@{stratum}") * to_hated / (to_hated + to_neutral)
        return hated / neutral

    return jackknife(games, effect, "gifts.hated", "gifts.neutral")


def partners_with_and_without_pacts(bench: Bench) -> list[Tally]:
    """Pacts are too rare in play to measure, so this stages two friends, of whom one may not take land."""
    stage = (
        f"run.turns={PACT_TURNS}",
        *(f"diplomacy.{pact}.{key}" for pact in ("alliance", *PACTS) for key in ("level=1", "cost=0")),
        f"factions.{SMALLER}.standing.{LARGER}=100",
        f"factions.{LARGER}.standing.{SMALLER}=100",
    )
    bars = {SMALLER: ("attack",), LARGER: ()}
    allowed = {faction: ("trade_province", *bars.get(faction, ("alliance",))) for faction in FACTIONS}
    barred = {faction: (*bar, *PACTS) for faction, bar in allowed.items()}
    games = bench.world.sizes.staged
    return paired(bench.traces(games, *stage, bars=allowed), bench.traces(games, *stage, bars=barred))


def edge_of_smaller(bench: Bench, what: str) -> Estimate:
    def edge(of: Totals) -> float:
        smaller, larger = (of(f"{what}.{who}") - of(f"b.{what}.{who}") for who in (SMALLER, LARGER))
        return (smaller - larger) / of("games")

    return jackknife(partners_with_and_without_pacts(bench), edge)


def trade_edge(bench: Bench) -> Estimate:
    return edge_of_smaller(bench, "spent")


def research_edge(bench: Bench) -> Estimate:
    return edge_of_smaller(bench, "levels")


def with_and_without_spies(bench: Bench) -> list[Tally]:
    return paired(plain(bench), bench.outcomes(bench.world.sizes.plain, bars={"fury": PROVINCIAL_SPIES}))


def worth_of_spies(bench: Bench) -> Estimate:
    """In land, which takes a third of the games that a win rate would."""
    return jackknife(with_and_without_spies(bench), lambda of: 1 - of("b.land.fury") / of("land.fury"))


def price_of_a_kill(bench: Bench) -> Estimate:
    """Spies and inquisitors duel alike, so every hunt shows how many inquisitors it would cost."""
    lost = ratio(traced(bench), "hunters_lost", "spies_killed")
    number = bench.lab.number
    hunter = number("espionage.inquisitor.cost") + number("espionage.inquisitor.influence")
    price = hunter / number("espionage.place_spy.cost")
    return Estimate(lost.value * price, lost.error * price, lost.games)


def styles(bench: Bench) -> list[Tally]:
    """A fifth of the seats go to saints and a fifth to villains, by lot."""
    usual = bench.world.players
    pool = [*usual * 3, *["saint", "villain"] * len(usual)]
    return bench.outcomes(bench.world.sizes.styles, f"factions.*.player={','.join(pool)}")


def saint_wins(bench: Bench) -> Estimate:
    return ratio(styles(bench), "wins.saint", "seats.saint")


def villain_wins(bench: Bench) -> Estimate:
    return ratio(styles(bench), "wins.villain", "seats.villain")


def weakest_faction(bench: Bench) -> Estimate:
    games = plain(bench)
    return rate(min(total(games, f"won.{faction}") for faction in FACTIONS), len(games))
