"""Time and weigh `game standings` and `game show` on two sizes of generated season: python -m benchmarks.season"""

import argparse
import tempfile
from pathlib import Path
from random import Random

from tabulate import tabulate

from benchmarks.speed import PYTHON, SCORER, distinct_hands, in_turn, row
from scorer.game.replay import replay
from scorer.model.errors import HandError
from scorer.notation.writer import write
from scorer.regions.registry import rules_named
from scorer.study.problems import problems

MEMBERS = [f"{first}{last}" for first in ("Ann", "Ben", "Cho", "Dev", "Eve") for last in ("Abe", "Li", "Moss", "Park")]
RUN_ONCE = (("standings", "html"), ("show", "json"), ("show", "markdown"), ("show", "html"))


def a_line(chance, players, dealt):
    """Every win gives its tiles, as a log's does."""
    winner, other, third = chance.sample(players, 3)
    how = chance.choice([f"from:{other}", f"from:{other}", "tsumo"])
    if chance.random() < 0.16:
        return f"draw tenpai:{winner},{other} riichi:{other}"
    riichi = chance.choice(["", "riichi", "riichi", f"riichi riichi:{third}"])
    return f"{winner} {write(next(dealt).hand.saying([]))} {how} {riichi}"


def a_game(chance, dealt):
    players = chance.sample(MEMBERS, 4)
    day = f"2026-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}"
    text = f"game rules:tenhou date:{day}\nplayers {' '.join(players)}\n"
    while True:
        longer = f"{text}{a_line(chance, players, dealt)}\n"
        try:
            game = replay(longer)
        except HandError:
            continue
        if not game.faults:
            text = longer
            if game.state.finished:
                return text


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="of the larger season; the smaller has a tenth")
    parser.add_argument("--rounds", type=int, default=5, help="of `standings`; the other formats and `show` run once")
    given = parser.parse_args()
    chance, dealt, sizes = Random(1), problems(rules_named("tenhou"), 1), (given.games, given.games // 10)
    games = [a_game(chance, dealt) for _ in range(given.games)]
    wins = sum(len(played.wins) for text in games for played in replay(text).history)
    with tempfile.TemporaryDirectory() as name:
        folders, hands = [Path(name, str(size)) for size in sizes], Path(name, "hands.txt")
        for folder, size in zip(folders, sizes, strict=True):
            folder.mkdir()
            for number, text in enumerate(games[:size]):
                (folder / f"{number}.txt").write_text(text)
        hands.write_text("".join(distinct_hands("riichi", wins)))

        def at_both_sizes(*words):
            return [[[*SCORER, "game", *words, folder]] for folder in folders]

        mahjong = [[*PYTHON, "-m", "tests.oracles.peer_mahjong", hands]]
        large, small, peer = in_turn(given.rounds, *at_both_sizes("standings"), mahjong)
        costs = {"standings": (large, small)}
        for command, format in RUN_ONCE:
            costs[f"{command}, {format}"] = in_turn(1, *at_both_sizes(command, "--format", format))
    against = f"standings of {sizes[0]:,} games / mahjong scoring their {wins:,} wins"
    rows = [row(f"{against}, wall", large.wall, peer.wall), row(f"{against}, CPU", large.cpu, peer.cpu)]
    for command, (large, small) in costs.items():
        measure = f"{command}, {sizes[0]:,} / {sizes[1]:,} games"
        rows.append(row(f"{measure}, CPU", large.cpu, small.cpu))
        rows.append(row(f"{measure}, peak memory", large.megabytes, small.megabytes, "MB"))
    print(f"{sum(text.count(chr(10)) - 2 for text in games):,} hands")
    print(tabulate(rows, ["Measure", "First", "Second", "Ratio", "Range"], "github", disable_numparse=True))


if __name__ == "__main__":
    main()
