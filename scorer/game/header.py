"""The first two lines of a game file: the rules and the players."""

import unicodedata
from collections.abc import Iterator

from scorer.errors import GameError, HandError
from scorer.game.events import GAME, PLAYERS, Line, at, parse_line
from scorer.notation.game_lines import first_field
from scorer.notation.parser import split_field
from scorer.notation.values import COUNT, player_key
from scorer.notation.words import Word
from scorer.regions.registry import DEFAULT
from scorer.rules.flow import LineKind
from scorer.rules.refusals import conflict, not_both
from scorer.rules.ruleset import RuleSet
from scorer.scoring.checks import agreed_facts
from scorer.sheets.house import load_rules
from scorer.text.language import tr

FORMAT = 1
# No player has these names, under any rules. A keyword that a flow adds gives way to a player who has it as a name.
KEYWORDS = ("game", "players", "also", "draw", "abort", "nagashi", "chombo", "adjust", "end")
_RESERVED = (*KEYWORDS, "none", "table", "流局", "结束", "結束")
_FORMAT = Word("format", "", "", COUNT, FORMAT)


def header_line(lines: Iterator[tuple[int, str]], kind: LineKind) -> tuple[int, str]:
    number, text = next(lines, (1, ""))
    if first_field(text) != kind.keyword:
        message = tr(
            "A game file starts with a `game` line and a `players` line, which `scorer game new` writes. "
            "Put # before a title or a note."
        )
        raise GameError(HandError("missing", message), number, text)
    return number, text


def read_header(lines: Iterator[tuple[int, str]], folder: str) -> tuple[RuleSet, tuple[str, ...]]:
    with at(*(line := header_line(lines, GAME))):
        rules = _read_rules(parse_line(*line, {GAME.keyword: GAME}), folder)
    with at(*(line := header_line(lines, PLAYERS))):
        return rules, _read_players(parse_line(*line, {PLAYERS.keyword: PLAYERS}), rules)


def _read_rules(event: Line, folder: str) -> RuleSet:
    """A house-rules file is looked for beside the game file."""
    for word, _ in event.hand.each_word():
        key, value = split_field(word)
        if key.lower() == "format" and value != str(FORMAT):
            raise conflict(tr("This version of scorer reads only format 1. Upgrade it to read this file."))
    names = [split_field(field)[1] for field, _ in event.hand.rules] or [DEFAULT]
    if len(set(names)) > 1:
        raise not_both(event.hand.rules[0][0], event.hand.rules[1][0])
    rules = load_rules(names[0], folder)
    words = rules.vocabulary_with([_FORMAT]).words(event.hand.words)
    agreed_facts(words)
    for said in words:
        if said.word.role != "option" and said.word is not _FORMAT:
            raise conflict(tr("The `game` line takes only the rules and their options, not `{word}`.", word=said.text))
    return rules.variant(words.options)


def _read_players(event: Line, rules: RuleSet) -> tuple[str, ...]:
    names = tuple(name for name, _ in event.arguments)
    keys = list(map(player_key, names))
    for name, key in zip(names, keys, strict=True):
        if key in _RESERVED:
            raise conflict(tr("`{name}` has a meaning of its own in a game file. Choose another name.", name=name))
        if keys.count(key) > 1:
            raise conflict(tr("Two players are called {name}. Names must differ in more than their case.", name=name))
        if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
            raise HandError("syntax", tr("A name may not hold control characters."))
    if len(names) != rules.scoring.PLAYERS:
        message = tr(
            "{rules} is for {wanted} players. Name that many, not {count}.",
            rules=rules.name,
            wanted=rules.scoring.PLAYERS,
            count=len(names),
        )
        raise conflict(message)
    return names
