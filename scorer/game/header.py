"""The first two lines of a game file: the rules and the players."""

import re
import unicodedata
from collections.abc import Callable, Container, Iterator
from functools import lru_cache
from typing import NamedTuple

from scorer.game.events import GAME, PLAYERS, Line, at, parse_line
from scorer.model.errors import GameError, HandError
from scorer.model.phrases import later
from scorer.notation.characters import plain, with_joiners
from scorer.notation.game_lines import first_field
from scorer.notation.parser import split_field
from scorer.notation.values import COUNT, Kind, player_key
from scorer.notation.vocabulary import Vocabulary
from scorer.notation.words import Word
from scorer.regions.registry import DEFAULT
from scorer.rules.refusals import conflict, not_both
from scorer.rules.ruleset import RuleSet
from scorer.scoring.checks import agreed_facts
from scorer.text.language import tr

FORMAT = 1
# No player has these names, under any rules. A keyword that a flow adds gives way to a player who has it as a name.
KEYWORDS = ("game", "players", "also", "draw", "abort", "nagashi", "chombo", "adjust", "end")
RESERVED = (*KEYWORDS, "none", "table", "流局", "结束", "結束")
_NO_TITLE = re.compile("(?i)(rules|[规規][则則]|from)[:=]")
_FORMAT = Word("format", "", "", COUNT, FORMAT)


def read_date(text: str, _: object = None) -> str:
    """As 2026-03-01, which sorts as text. The year comes first, since 3/1 is two different days."""
    if not (found := re.fullmatch("([0-9]{4})[-/.年]([0-9]{1,2})[-/.月]([0-9]{1,2})[日号號]?", text)):
        raise ValueError(text)
    from datetime import date

    return date(*map(int, found.groups())).isoformat()


A_DATE = Kind("2026-03-01", later("a date, such as {example}"), read_date)
DATE = Word("date", "", "日期 日付", A_DATE, "")


class Header(NamedTuple):
    rules: RuleSet
    players: tuple[str, ...]
    date: str


def header_lines(lines: Iterator[tuple[int, str]]) -> tuple[tuple[int, str], tuple[int, str]]:
    """Reads as far as the `game` and `players` lines, past any title. A title names no rules and no discarder."""
    above: list[tuple[int, str]] = []
    for line in lines:
        if above and (first_field(above[-1][1]), first_field(line[1])) == (GAME.keyword, PLAYERS.keyword):
            return above[-1], line
        above.append(line)
        if len(above) > 1 and _NO_TITLE.search(plain(above[-2][1]).partition("#")[0]):
            break
    starts = [first_field(text) == GAME.keyword for _, text in above]
    at_fault = above[starts.index(True) + 1 :] if True in starts and starts[0] else above
    message = tr("A game file starts with a `game` line and a `players` line, which `scorer game new` writes.")
    raise GameError(HandError("missing", message), *(at_fault[0] if at_fault else (1, "")))


def read_header(lines: Iterator[tuple[int, str]], load: Callable[[str], RuleSet], new: Container[int]) -> Header:
    game, players = header_lines(lines)
    with at(*game):
        rules, date = _read_rules(parse_line(*game, {GAME.keyword: GAME}), load)
    with at(*players):
        return Header(
            rules, _read_players(parse_line(*players, {PLAYERS.keyword: PLAYERS}), rules, players[0] in new), date
        )


def _read_rules(event: Line, load: Callable[[str], RuleSet]) -> tuple[RuleSet, str]:
    for word, _ in event.hand.each_word():
        key, value = split_field(word)
        if key.lower() == "format" and value != str(FORMAT):
            raise conflict(tr("This version of scorer reads only format 1. Upgrade it to read this file."))
    names = [split_field(field)[1] for field, _ in event.hand.rules] or [DEFAULT]
    if len(set(names)) > 1:
        raise not_both(event.hand.rules[0][0], event.hand.rules[1][0])
    rules = load(names[0])
    words = _words_of_the_game_line(rules).words(event.hand.words)
    facts = agreed_facts(words)
    for said in words:
        if said.word.role != "option" and said.word not in (_FORMAT, DATE):
            raise conflict(tr("The `game` line takes only the rules and their options, not `{word}`.", word=said.text))
    return rules.variant(words.options), facts[DATE]


@lru_cache(maxsize=32)
def _words_of_the_game_line(rules: RuleSet) -> Vocabulary:
    return rules.vocabulary_with([_FORMAT, DATE])


def check_name(name: str) -> None:
    if player_key(name) in RESERVED:
        raise conflict(tr("`{name}` has a meaning of its own in a game file. Choose another name.", name=name))
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise HandError("syntax", tr("A name may not hold control characters."))


def _read_players(event: Line, rules: RuleSet, is_new: bool) -> tuple[str, ...]:
    names = tuple(with_joiners(event.text, start, len(name)) for name, start in event.arguments)
    keys = [player_key(name) if is_new else plain(name).casefold() for name in names]
    for name, key in zip(names, keys, strict=True):
        check_name(name)
        if keys.count(key) > 1:
            raise conflict(tr("Two players are called {name}. Names must differ in more than their case.", name=name))
    if len(names) not in rules.table_sizes:
        message = tr(
            "{rules} is for {wanted} players. Name that many, not {count}.",
            rules=rules.name,
            wanted=rules.table_size_text,
            count=len(names),
        )
        raise conflict(message)
    return names
