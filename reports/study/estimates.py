"""Estimates with intervals. The game is the unit of sampling, so events of one game count as a cluster."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

Tally = dict[str, float]
Totals = Callable[[str], float]

# With data in fewer games, a jackknife's spread is itself too uncertain to judge by.
FEWEST_GAMES = 20


def z_for(looks: int) -> float:
    """The width in standard errors that keeps a 5% chance of error over so many looks (Bonferroni)."""
    return NormalDist().inv_cdf(1 - 0.025 / looks)


Z95 = z_for(1)


@dataclass(frozen=True)
class Estimate:
    value: float
    error: float
    games: int

    def interval(self, z: float = Z95) -> tuple[float, float]:
        return self.value - z * self.error, self.value + z * self.error


class Rate(Estimate):
    """A share of games, with Wilson's interval, which keeps a width at 0% and 100%."""

    def interval(self, z: float = Z95) -> tuple[float, float]:
        room = z * z / self.games
        centre = (self.value + room / 2) / (1 + room)
        half = z * sqrt(self.error**2 + room / (4 * self.games)) / (1 + room)
        return centre - half, centre + half


class NoData(Exception):
    """Too few games had anything to measure."""


def rate(hits: float, games: float) -> Rate:
    if games < FEWEST_GAMES:
        raise NoData
    share = hits / games
    return Rate(share, sqrt(share * (1 - share) / games), round(games))


def total(games: Sequence[Tally], key: str) -> float:
    return sum(game.get(key, 0) for game in games)


def jackknife(games: Sequence[Tally], figure: Callable[[Totals], float], *needs: str) -> Estimate:
    """Any figure of the games' totals. Its error comes from leaving out one game at a time."""
    if any(sum(key in game for game in games) < FEWEST_GAMES for key in needs):
        raise NoData
    totals: Tally = defaultdict(float)
    for game in games:
        for key, amount in game.items():
            totals[key] += amount

    def without(game: Tally) -> float:
        return figure(lambda key: totals[key] - game.get(key, 0))

    others = [without(game) for game in games]
    centre, count = sum(others) / len(others), len(others)
    return Estimate(without({}), sqrt(sum((x - centre) ** 2 for x in others) * (count - 1) / count), count)


def ratio(games: Sequence[Tally], top: str, bottom: str = "games") -> Estimate:
    return jackknife(games, lambda of: of(top) / of(bottom), bottom)


def paired(a: Sequence[Tally], b: Sequence[Tally]) -> list[Tally]:
    """Joins games played on the same luck. The keys of the second begin with `b.`."""
    return [x | {f"b.{key}": amount for key, amount in y.items()} for x, y in zip(a, b, strict=True)]


def difference(pairs: Sequence[Tally], key: str) -> Estimate:
    """The first side less the second, a game."""
    return jackknife(pairs, lambda of: (of(key) - of(f"b.{key}")) / of("games"))
