"""A player that frees every captive and keeps its treaties, and otherwise plays as `balanced`.

candlesim run baseline --set factions.fury.player=mine --bot "mine=python3 examples/bot.py"
"""

import json
import sys
from typing import Any

Message = dict[str, Any]


def choose(question: Message) -> int | None:
    """The place of an option, or None to do nothing."""
    options = question["options"]
    if question["question"] == "captives":
        wanted = [o for o in options if o["action"] in ("free_prisoners", "return_leader")]
    else:
        pacts = question["view"]["factions"][question["me"]]["pacts"]
        fair_game = [None] + [rival for rival, pact in pacts.items() if pact in ("war", "neutral")]
        wanted = [o for o in options if o["worth"] > 0 and o.get("victim") in fair_game]
    return options.index(max(wanted, key=lambda option: option["worth"])) if wanted else None


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        hello = {"questions": ["captives", "campaign", "assault"], "otherwise": "balanced"}
        print(json.dumps(hello), flush=True)
    elif message["type"] == "question":
        print(json.dumps({"choose": choose(message)}), flush=True)
