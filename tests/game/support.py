"""Games written on one line, with `;` between the lines of the file."""

import pytest

from scorer.game.replay import replay
from scorer.game.sheet import sheet_of
from scorer.model.errors import GameError


def text_of(options, lines="", players=None):
    players = players or ("A B C" if "sanma" in options else "A B C D")
    return "".join(f"{line.strip()}\n" for line in [f"game {options}", f"players {players}", *lines.split(";")] if line)


def played(options, lines="", players=None):
    return sheet_of(replay(text_of(options, lines, players))).to_dict()


def scores(options, lines, players=None):
    return tuple(played(options, lines, players)["scores"].values())


def refused(options, lines="", players=None):
    with pytest.raises(GameError) as caught:
        played(options, lines, players)
    return caught.value


def saved(folder, options="", lines="", players=None, name="game.txt"):
    path = folder / name
    path.write_bytes(text_of(options, lines, players).encode())
    return path
