"""Times candlesim beside Catanatron and OpenSpiel, in player turns per second of one core.

Needs `pip install catanatron==3.2.1 open_spiel==2.0.2` and `cargo build --release`.
The three take turns for several rounds, so that a slow spell on the machine hits them alike.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from pathlib import Path

import catanatron
import pyspiel
from catanatron.players.weighted_random import WeightedRandomPlayer
from timing import RELEASE_BINARY, cost_of


def catan_turns(seed: int) -> int:
    players = [WeightedRandomPlayer(colour) for colour in catanatron.Color]
    match = catanatron.Game(players, seed=seed)
    match.play()
    return int(match.state.num_turns)


CHESS = pyspiel.load_game("chess")
CHESS_BOTS = [pyspiel.make_uniform_random_bot(side, side) for side in (0, 1)]


def chess_turns(seed: int) -> int:
    board = CHESS.new_initial_state()
    pyspiel.evaluate_bots(board, CHESS_BOTS, seed)
    return int(board.move_number())


def peer_speed(turns_in_game: Callable[[int], int], seconds: float) -> float:
    began = time.process_time()
    played: list[int] = []
    while time.process_time() < began + seconds:
        played.append(turns_in_game(len(played) + 1))
    return sum(played) / (time.process_time() - began)


def own_speed(binary: Path, games: int) -> float:
    """Counts the turns that living factions played, against the whole process's CPU time."""
    cost = cost_of([binary, "run", "baseline", "--threads", "1", "--games", str(games)])
    return cost.player_turns / cost.cpu_seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=RELEASE_BINARY)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--games", type=int, default=5000, help="candlesim games in a round")
    parser.add_argument("--seconds", type=float, default=3.0, help="CPU time for each peer in a round")
    options = parser.parse_args()

    rounds = [
        {
            "candlesim": own_speed(options.binary, options.games),
            "catanatron": peer_speed(catan_turns, options.seconds),
            "open_spiel_chess": peer_speed(chess_turns, options.seconds),
        }
        for _ in range(options.rounds)
    ]
    print("simulator,player_turns_per_s,median_ratio,lowest_ratio,highest_ratio")
    for name in rounds[0]:
        speed = statistics.median(speeds[name] for speeds in rounds)
        ratios = [speeds["candlesim"] / speeds[name] for speeds in rounds]
        print(f"{name},{speed:.0f},{statistics.median(ratios):.2f},{min(ratios):.2f},{max(ratios):.2f}")


if __name__ == "__main__":
    main()
