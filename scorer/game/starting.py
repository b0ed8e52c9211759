"""Start a game file: a new game, or the one after another."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from itertools import count

from scorer.game.events import GAME, numbered_lines, parse_line
from scorer.game.header import DATE, header_lines
from scorer.game.open_game import GameFile, version_of
from scorer.game.replay import replay
from scorer.game.sheet import Sheet, game_of, sheet_of
from scorer.inputs.files import saving
from scorer.inputs.house import load_rules
from scorer.model.errors import GameError, SettingError
from scorer.notation.characters import plain
from scorer.notation.game_lines import is_name
from scorer.notation.parser import split_field
from scorer.text.language import tr


def create_game(path: str, players: Sequence[str], rules: str, options: Mapping[str, str], day: str = "") -> Sheet:
    """It is dated today, unless `day` says otherwise."""
    beside = os.path.dirname(path)
    if rules.lower().endswith(".toml"):
        folder, name = os.path.split(rules)
        with suppress(ValueError):  # on another drive
            rules = os.path.relpath(os.path.join(os.path.realpath(folder), name), os.path.realpath(beside))
        rules = rules.replace(os.sep, "/")
    for name in players:
        if not is_name(name):
            message = tr("`{name}` cannot be a name: it may hold no space and none of , : = @ # + [ ] ( )", name=name)
            raise SettingError("syntax", message)
    if not is_name(re.sub("[@+]", "-", rules)) or plain(rules) != rules or not rules.isprintable():
        raise SettingError(
            "syntax", tr("A game file cannot name `{path}`. Use a path with no spaces or brackets.", path=rules)
        )
    words = "".join(f" {name}:{value}" for name, value in options.items())
    return _created(path, f"rules:{rules}{words}", players, day)


def _created(path: str, words: str, players: Sequence[str], day: str) -> Sheet:
    text = f"game {words} date:{day or date.today()}\nplayers {' '.join(players)}\n"
    try:
        game = replay(text, partial(load_rules, folder=os.path.dirname(path)), new=(1, 2))
    except GameError as refusal:
        raise SettingError(refusal.code, refusal.message) from None
    saving.create(path, text.encode())
    return sheet_of(game, version_of(text.encode()))


def next_names(path: str) -> Iterator[str]:
    """After friday.txt come friday-2.txt and friday-3.txt. The day in 2026-03-01.txt is no count."""
    folder, name = os.path.split(path)
    stem, extension = os.path.splitext(name)
    counted = re.fullmatch("(.*?)(?<![0-9])([0-9]{1,3})", stem)
    if counted and not re.search("(?<![0-9])([0-9]{4}[-._])?[0-9]{2}[-._][0-9]{2}$", stem):
        start, last, digits = counted[1], int(counted[2]), len(counted[2])
    else:
        start, last, digits = f"{stem}-", 1, 1
    return (os.path.join(folder, f"{start}{number:0{digits}}{extension}") for number in count(last + 1))


def next_game(file: GameFile, day: str = "") -> tuple[str, Sheet]:
    """A new file beside this one, with its rules and those who sit at its table now."""
    game = game_of(file.sheet())
    (_, header), _ = header_lines(numbered_lines("\n".join(file.lines()[0])))
    written = parse_line(1, header, {GAME.keyword: GAME}).hand
    fields = sorted([*written.rules, *written.each_word()], key=lambda field: field[1])
    words = [text for text, _ in fields if split_field(text)[0].lower() not in (DATE.name, *DATE.aliases)]
    chairs = range(game.flow.players) if game.flow.length() else game.state.chairs
    beside = os.path.realpath(file.path) if os.path.islink(file.path) else file.path  # where its house rules are
    path = next(each for each in next_names(beside) if not os.path.lexists(each))
    return path, _created(path, " ".join(words), [game.players[player] for player in chairs], day)
