"""Time `scorer game standings` on seasons of 100 and 1,000 generated games: python -m benchmarks.season"""

import tempfile
from pathlib import Path
from random import Random

from tabulate import tabulate

from benchmarks.speed import PYTHON, SCORER, in_turn, row
from scorer.game.replay import replay
from scorer.model.errors import HandError
from scorer.notation.writer import write
from scorer.regions.registry import rules_named
from scorer.study.problems import problems

MEMBERS = [f"{first}{last}" for first in ("Ann", "Ben", "Cho", "Dev", "Eve") for last in ("Abe", "Li", "Moss", "Park")]
ROUNDS = 5


def a_line(chance, players, dealt):
    """One win in five gives its tiles, as at a table that mostly knows its scores."""
    winner, other, third = chance.sample(players, 3)
    how = chance.choice([f"from:{other}", f"from:{other}", "tsumo"])
    if chance.random() < 0.16:
        return f"draw tenpai:{winner},{other} riichi:{other}"
    if chance.random() < 0.2:
        return f"{winner} {write(next(dealt).hand.saying([]))} {how} riichi"
    return f"{winner} {chance.randint(1, 5)}han {chance.choice([30, 40, 50])}fu {how}" + f" riichi:{third}" * (
        chance.random() < 0.4
    )


def a_game(chance, dealt):
    players = chance.sample(MEMBERS, 4)
    day = f"2026-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}"
    text = f"game rules:tenhou date:{day}\nplayers {' '.join(players)}\n"
    while True:
        longer = f"{text}{a_line(chance, players, dealt)}\n"
        try:
            if replay(longer).state.finished:
                return longer
        except HandError:
            continue
        text = longer


def main():
    chance, dealt = Random(1), problems(rules_named("tenhou"), 1)
    games = [a_game(chance, dealt) for _ in range(1000)]
    with tempfile.TemporaryDirectory() as name:
        for size in (100, 1000):
            Path(name, str(size)).mkdir()
            for number, text in enumerate(games[:size]):
                Path(name, str(size), f"{number}.txt").write_text(text)
        commands = [[[*SCORER, "game", "standings", Path(name, size)]] for size in ("1000", "100")]
        large, small, imports = in_turn(ROUNDS, *commands, [[*PYTHON, "-c", "import click, lark, tabulate"]])
    rows = [
        row("1,000 / 100 games, CPU", large.cpu, small.cpu),
        row("1,000 / 100 games, peak memory", large.megabytes, small.megabytes, "MB"),
        row("1,000 games / the bare imports, CPU", large.cpu, imports.cpu),
    ]
    print(f"{sum(text.count(chr(10)) - 2 for text in games):,} hands")
    print(tabulate(rows, ["Measure", "First", "Second", "Ratio", "Range"], "github", disable_numparse=True))


if __name__ == "__main__":
    main()
