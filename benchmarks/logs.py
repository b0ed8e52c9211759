"""Time the reading of logs, and check it against another engine: python -m benchmarks.logs

Needs a Unix and the `bench` extra. Simple bots play whole games in riichienv, which are saved in each format.
"""

import argparse
import compileall
import json
import subprocess
import tempfile
from pathlib import Path
from random import Random
from statistics import median

import riichienv
from riichienv import ActionType
from tabulate import tabulate

import scorer
from benchmarks.speed import SCORER, run
from tests.logs.writers import WRITERS

ALWAYS = (ActionType.TSUMO, ActionType.RON, ActionType.RIICHI, ActionType.KITA, ActionType.KYUSHU_KYUHAI)
CALLS = (ActionType.ANKAN, ActionType.KAKAN, ActionType.DAIMINKAN, ActionType.PON, ActionType.CHI)
COMMANDS = {"game show": ["game", "show"], "game standings": ["game", "standings"], "batch": ["batch", "--jobs", "1"]}


def choice(seen, random):
    actions = seen.legal_actions()
    for action in actions:
        chance = 0.15 if action.action_type in CALLS[3:] and action.tile < 108 else 0.7
        if action.action_type in ALWAYS or (action.action_type in CALLS and random.random() < chance):
            return action
    discards = [action for action in actions if action.action_type == ActionType.DISCARD]
    if not discards:
        return next(action for action in actions if action.action_type == ActionType.PASS)
    hand = seen.hand

    def loss(action):
        kept = [tile for tile in hand if tile != action.tile]
        neighbours = sum(abs(tile // 4 - action.tile // 4) < (3 if action.tile < 108 else 1) for tile in kept)
        return riichienv.calculate_shanten(kept), neighbours

    return min(discards, key=loss)


def played(seed, players=4):
    """A game's events, and its final scores."""
    rules, random = riichienv.GameRule.default_tenhou(), Random(seed)
    table = riichienv.RiichiEnv(game_mode=f"{players}p-red-half", seed=seed, rule=rules)
    turn = table.reset()
    while not table.done():
        turn = table.step({player: choice(seen, random) for player, seen in turn.items()})
    events = table.mjai_log
    events[0]["names"] = [f"雀士 {number}" for number in random.sample(range(60), players)]
    return events, list(table.scores())


def described(events):
    """With what the other two formats say of a draw, and this engine's log leaves out or spells otherwise."""
    reasons = {"kyushu_kyuhai": "kyushukyuhai", "suufon_renda": "sufonrenta", "suucha_riichi": "suchareach"}
    reasons |= {"suukansansen": "sukaikan"}
    declared = set()
    for place, event in enumerate(events):
        if event["type"] == "start_kyoku":
            declared, dealer = set(), event["oya"]
        elif event["type"] == "reach_accepted":
            declared.add(event["actor"])
        elif event["type"] == "ryukyoku":
            paid = [change + 1000 * (player in declared) for player, change in enumerate(event["deltas"])]
            paid = paid if sum(event["deltas"]) else event["deltas"]
            stays = events[place + 2].get("oya") == dealer
            ready = [change > 0 if any(paid) else stays or bool(declared) for change in paid]
            event = event | {"deltas": paid, "tenpais": ready, "reason": reasons.get(event["reason"], event["reason"])}
        yield event


def save(games, folder, format, copies=1):
    folder.mkdir()
    for number, (events, _) in enumerate(games):
        text = WRITERS[format](list(described(events)))
        for copy in range(copies):
            (folder / f"{copy}-{number:05}.log").write_text(text, "utf-8")
    return folder


def agreeing(games, folder):
    shown = subprocess.run([*SCORER, "game", "show", "--format", "jsonl", folder], capture_output=True, text=True)
    sheets = map(json.loads, shown.stdout.splitlines())
    return sum(list(sheet.get("scores", {}).values()) == game[1] for sheet, game in zip(sheets, games, strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    compileall.compile_dir(scorer.__path__[0], quiet=1)
    games = [played(seed) for seed in range(args.games)]
    hands = sum(event["type"] == "start_kyoku" for events, _ in games for event in events)
    print(f"{len(games)} games of {hands / len(games):.1f} hands. Times are CPU, start-up included.\n")
    rows = []
    with tempfile.TemporaryDirectory() as name:
        for format in WRITERS:
            folder = save(games, Path(name, format), format)
            print(f"{format}: {agreeing(games, folder)} of {len(games)} games end with riichienv's scores")
        large = save(games, Path(name, "large"), "xml", copies=10)
        for format, title in [*(("xml", title) for title in COMMANDS), ("tenhou6", "game show"), ("mjai", "game show")]:
            command = [*SCORER, *COMMANDS[title], "--format", "jsonl"]
            costs = [run([*command, Path(name, format)]) for _ in range(args.rounds)]
            rows.append([title, format, len(games) / median(each.cpu for each in costs), costs[0].megabytes])
            if format == "xml":
                cost = run([*command, large])
                rows[-1] += [10 * len(games) / cost.cpu, cost.megabytes]
    headers = ["Command", "Format", "Games a second", "MB", "At ten times the games", "MB"]
    print("\n" + tabulate(rows, headers, "github", floatfmt=".0f"))


if __name__ == "__main__":
    main()
