"""How many labelled lines of table talk are read rightly: `python benchmarks/speech.py FILE.jsonl`.

A line of the file is {"rules": "harbin", "players": "A B C D", "before": [...], "said": "...", "means": [...]}, where
`before` and `means` are lines of notation. What was said is right if it leaves the game as what it means does, and
misread if it is accepted and leaves it otherwise.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from scorer.game.replay import replay
from scorer.model.errors import HandError

HOME_GAMES = ("harbin", "changchun", "tongxiang", "tongxiang-hua", "jipinghu", "tuidaohu", "hongzhong", "jj")


def played(case, lines):
    game = replay("\n".join([f"game rules:{case['rules']}", f"players {case['players']}", *case["before"], *lines]))
    if game.faults:
        raise game.faults[0]
    return game


def standing(game):
    """All that a line can change for the players: scores, penalties, money, the deal and the counters."""
    state, flow = game.state, game.flow
    return (
        game.scores(state),
        game.dues(),
        state.penalties,
        game.seating(state),
        flow.round(state),
        flow.counters(state),
    )


def verdict(case):
    """With what there is to say about it."""
    try:
        meant = played(case, case["means"])
    except HandError as fault:
        return "bad label", fault.message
    try:
        heard = played(case, [case["said"]])
    except HandError as fault:
        return "refused", fault.message
    read_as = " / ".join(line for lines in heard.read_as.values() for line in lines)
    return "right" if standing(heard) == standing(meant) else "misread", read_as


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--quiet", action="store_true", help="give only the totals")
    arguments = parser.parse_args()
    for path in arguments.files:
        totals = {"all games": Counter(), "home games": Counter()}
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
            case = {"before": [], **json.loads(line)}
            outcome, detail = verdict(case)
            totals["all games"][outcome] += 1
            totals["home games"][outcome] += case["rules"].split()[0] in HOME_GAMES
            if outcome != "right" and not arguments.quiet:
                print(f"{number} {outcome}: {case['rules']}: {case['said']}")
                print(f"    {' / '.join(case['means'])}\n    {detail}")
        for name, counts in totals.items():
            judged = counts.total() - counts["bad label"]
            share = f"{counts['right'] / judged:.0%}" if judged else "none"
            rest = ", ".join(f"{counts[each]} {each}" for each in ("refused", "misread", "bad label"))
            print(f"{path.name}, {name}: {counts['right']} of {judged} right ({share}); {rest}")


if __name__ == "__main__":
    main()
