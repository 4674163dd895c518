"""Boils a traced run's events.csv down to a tally for each game."""

import csv
import tomllib
from collections import defaultdict
from itertools import groupby
from math import floor, isclose, log2
from pathlib import Path
from typing import Any, NamedTuple

from .estimates import Tally

BOUNCE_TURNS = 3
PERIOD = 10
COURTLY = ("celebration", "reception", "censure", "embarrass", "malign", "slander")
TRACKS = ("diplomacy", "espionage", "infrastructure", "combat")


class Event(NamedTuple):
    game: str
    turn: str
    kind: str
    name: str
    actor: str
    target: str
    amount: str
    chance: str
    success: str


class Reader:
    """Follows one game, keeping the honor, opinions and research that its events imply."""

    def __init__(self, rules: dict[str, Any]) -> None:
        levels = [level["from"] for level in rules["honor"]["levels"].values()]
        # There is no jump around zero.
        self.thresholds = [sign * start for start in sorted(levels)[1:] for sign in (1, -1)]
        bands = rules["relations"]["bands"]
        self.hated_below = bands["distaste"]["from"]
        self.neutral = range(bands["neutral"]["from"], bands["positive"]["from"])
        self.standing = {
            (holder, subject): float(opinion)
            for holder, faction in rules["factions"].items()
            for subject, opinion in faction["standing"].items()
        }
        self.honor: dict[str, float] = defaultdict(float)
        self.espionage: dict[str, float] = defaultdict(float)
        self.crossed: dict[tuple[str, float], int] = {}
        self.gift_honor = 0.0
        self.tally: Tally = defaultdict(float, games=1)

    def read(self, event: Event) -> None:
        if event.kind == "honor":
            self.honor_moved(event)
        elif event.kind == "standing":
            self.opinion_moved(event)
        elif event.kind == "action":
            self.acted(event)
        elif event.kind == "mission" and event.name == "attack":
            self.hunted(event)
        elif event.kind == "realm" and event.name in TRACKS:
            self.tally[f"levels.{event.actor}"] += 1
            if event.name == "espionage":
                self.espionage[event.actor] = float(event.amount)
        elif event.kind == "land" and event.name in ("cession", "conquest") and event.target:
            self.tally[event.name] += 1
            self.tally["changed_hands"] += 1
            self.tally[f"{event.name}.{(int(event.turn) - 1) // PERIOD}"] += 1

    def honor_moved(self, event: Event) -> None:
        before, change = self.honor[event.actor], float(event.amount)
        after = self.honor[event.actor] = before + change
        for threshold in self.thresholds:
            if (before / threshold >= 1) != (after / threshold >= 1):
                turn, last = int(event.turn), self.crossed.get((event.actor, threshold))
                self.tally["crossings"] += 1
                if last is not None and turn - last <= BOUNCE_TURNS:
                    self.tally["bounces"] += 1
                self.crossed[event.actor, threshold] = turn
        if event.name == "gift" and change < 0:
            self.gift_honor = -change
        elif event.name == "celebration" and change > 0:
            self.tally["guests"] += 1

    def opinion_moved(self, event: Event) -> None:
        pair, change = (event.actor, event.target), float(event.amount)
        before = self.standing.get(pair, 0.0)
        self.standing[pair] = before + change
        if event.name != "gift" or not self.gift_honor:
            return
        band = "hated" if round(before) < self.hated_below else "neutral" * (round(before) in self.neutral)
        if band:
            # The honor that a gift moves tells its size.
            stratum = f"{floor(log2(self.gift_honor))}/{int(event.turn) // PERIOD}"
            self.tally[f"gifts.{band}"] += 1
            self.tally[f"gifts.{band}@{stratum}"] += 1
            self.tally[f"goodwill.{band}@{stratum}"] += change

    def acted(self, event: Event) -> None:
        self.gift_honor = 0.0
        self.tally[f"spent.{event.actor}"] += float(event.amount)
        if event.name in COURTLY:
            self.tally[f"tried.{event.name}"] += 1
            self.tally[f"landed.{event.name}"] += event.success == "1"

    def hunted(self, event: Event) -> None:
        """Events do not count the hunters who fall, so this adds their expected number."""
        own, rival = self.espionage[event.actor] / 20, self.espionage[event.target] / 20
        kills, dies = own * (1 - rival), rival * (1 - own)
        duel, chance = kills / (kills + dies - kills * dies), float(event.chance)
        if not any(isclose(chance, 1 - (1 - duel) ** squad, abs_tol=1e-5) for squad in range(1, 10)):
            raise ValueError(f"the odds of this hunt do not follow from the duel rule: {event}")
        self.tally["hunts"] += 1
        self.tally["spies_killed"] += chance
        self.tally["hunters_lost"] += chance * (1 - duel) / duel


def tally_events(folder: Path) -> list[Tally]:
    rules = tomllib.loads((folder / "scenario.toml").read_text())
    tallies = []
    with (folder / "events.csv").open(newline="") as file:
        rows = csv.reader(file)
        if tuple(next(rows)) != Event._fields:
            raise ValueError(f"{file.name} has other columns than {Event._fields}")
        for _, events in groupby(map(Event._make, rows), lambda event: event.game):
            reader = Reader(rules)
            for event in events:
                reader.read(event)
            for period in range(int(event.turn) // PERIOD + bool(int(event.turn) % PERIOD)):
                reader.tally[f"turns.{period}"] = min(PERIOD, int(event.turn) - period * PERIOD)
            tallies.append(dict(reader.tally))
    return tallies
