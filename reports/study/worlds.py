"""The versions of the game in which each claim is tested, and how games are played in one."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from . import events
from .estimates import Tally
from .lab import ROOT, Lab, Row, each, read_rows

FACTIONS = ("fury", "castillar", "wizards", "council", "mourngrym")


@dataclass(frozen=True)
class Sizes:
    """Games on each side of each experiment."""

    plain: int
    traced: int
    patron: int
    staged: int
    styles: int


FULL = Sizes(plain=20_000, traced=1_000, patron=3_000, staged=1_000, styles=6_000)
SMALL = Sizes(plain=2_000, traced=150, patron=400, staged=150, styles=1_000)
# A planner's game takes over a hundred times as long.
TINY = Sizes(plain=300, traced=60, patron=120, staged=60, styles=250)


@dataclass(frozen=True)
class World:
    group: str
    name: str
    scenario: str = "baseline"
    settings: tuple[str, ...] = ()
    players: tuple[str, ...] = ("balanced",)
    forbid: tuple[str, ...] = ()
    sizes: Sizes = SMALL


BASELINE = World("baseline", "baseline", sizes=FULL)
PERSONAS = ("saint", "villain", "warlord", "diplomat", "spymaster")
READINGS = sorted(path.stem for path in (ROOT / "src/models/candlebre/scenarios/readings").glob("*.toml"))


def assuming(name: str, *settings: str) -> World:
    return World("assumptions", name, settings=settings)


OTHERS = (
    *(World("readings", name, f"readings/{name}") for name in READINGS),
    World("assumptions", "nobody buys provinces", forbid=("trade_province",)),
    assuming("Council gains x1", "factions.council.honor.gain_factor=1"),
    assuming("Council gains x2", "factions.council.honor.gain_factor=2"),
    assuming("no penalty for attacking the Council", "factions.council.honor.sanctity=0"),
    assuming("honor wins at once", "victory.honor_turns=1"),
    assuming("armies rest 1 turn", "war.rest=1"),
    assuming("research at half price", *(f"research.cost.{t}=12 * level * level" for t in events.TRACKS)),
    assuming("fog twice as thick", "fog.border_error=0.8"),
    *(World("players", f"all {persona}", players=(persona,)) for persona in PERSONAS),
    World("players", "six personas mixed", players=("balanced", *PERSONAS)),
    World("players", "one in five a planner", players=("planner", *["balanced"] * 4), sizes=TINY),
)

Bars = Mapping[str, Sequence[str]]


def tally_outcome(row: Row) -> Tally:
    honor = {faction: float(row[f"honor_{faction}"]) for faction in FACTIONS}
    winner = row["winner"]
    # `realm` counts survivors, as `honor_final.realm` does. `distance` counts every faction.
    realm = sum(honor[faction] for faction in FACTIONS if float(row[f"provinces_{faction}"]) > 0)
    tally: Tally = defaultdict(float, games=1, realm=realm, distance=abs(sum(honor.values())))
    for key in (f"won.{winner}", f"by_{row['victory']}", f"by_{row['victory']}.{winner}"):
        tally[key] = 1
    for faction in FACTIONS:
        persona = row[f"player_{faction}"]
        tally[f"honor.{faction}"] = honor[faction]
        tally[f"land.{faction}"] = float(row[f"provinces_{faction}"])
        tally[f"seats.{persona}"] += 1
        tally[f"wins.{persona}"] += faction == winner
        tally[f"fame.{persona}"] += honor[faction]
    return dict(tally)


@dataclass(frozen=True)
class Bench:
    """Plays a world. All its runs share a seed, so any two are paired game by game."""

    lab: Lab
    world: World

    def command(self, games: int, settings: Sequence[str], bars: Bars | None) -> list[str]:
        world = self.world
        barred = {faction: (*world.forbid, *(bars or {}).get(faction, ())) for faction in FACTIONS}
        keys = [
            *world.settings,
            f"factions.*.player={','.join(world.players)}",
            *(f"factions.{faction}.forbid={','.join(bar)}" for faction, bar in barred.items() if bar),
            *settings,
        ]
        return ["run", world.scenario, "--games", str(games), *each("--set", keys)]

    def run(self, games: int, *settings: str, bars: Bars | None = None) -> Path:
        return self.lab.play(*self.command(games, settings, bars))

    def outcomes(self, games: int, *settings: str, bars: Bars | None = None) -> list[Tally]:
        return [tally_outcome(row) for row in read_rows(self.run(games, *settings, bars=bars) / "games.csv")]

    def traces(self, games: int, *settings: str, bars: Bars | None = None) -> list[Tally]:
        """Events take 200 kB a game, so only their tallies are kept. New tallying code plays them again."""
        command = self.command(games, settings, bars)
        folder = self.lab.play(*command, "--trace", str(games), variant=Path(events.__file__).read_text())
        kept = folder / "tallies.json"
        if (folder / "events.csv").exists():
            kept.write_text(json.dumps(events.tally_events(folder)))
            (folder / "events.csv").unlink()
        tallies: list[Tally] = json.loads(kept.read_text())
        return tallies
