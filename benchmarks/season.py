"""Time `scorer game standings` on seasons of 100 and 1,000 generated games: python -m benchmarks.season"""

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
ROUNDS = 5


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
    chance, dealt = Random(1), problems(rules_named("tenhou"), 1)
    games = [a_game(chance, dealt) for _ in range(1000)]
    with tempfile.TemporaryDirectory() as name:
        for size in (100, 1000):
            Path(name, str(size)).mkdir()
            for number, text in enumerate(games[:size]):
                Path(name, str(size), f"{number}.txt").write_text(text)
        commands = [[[*SCORER, "game", "standings", Path(name, size)]] for size in ("1000", "100")]
        wins = sum(len(played.wins) for text in games for played in replay(text).history)
        Path(name, "hands.txt").write_text("".join(distinct_hands("riichi", wins)))
        commands.append([[*PYTHON, "-m", "tests.oracles.peer_mahjong", Path(name, "hands.txt")]])
        large, small, peer, imports = in_turn(ROUNDS, *commands, [[*PYTHON, "-c", "import click, lark, tabulate"]])
    rows = [
        row(f"1,000 games / mahjong scoring their {wins:,} wins, wall", large.wall, peer.wall),
        row("1,000 / 100 games, CPU", large.cpu, small.cpu),
        row("1,000 / 100 games, peak memory", large.megabytes, small.megabytes, "MB"),
        row("1,000 games / the bare imports, CPU", large.cpu, imports.cpu),
    ]
    print(f"{sum(text.count(chr(10)) - 2 for text in games):,} hands")
    print(tabulate(rows, ["Measure", "First", "Second", "Ratio", "Range"], "github", disable_numparse=True))


if __name__ == "__main__":
    main()
