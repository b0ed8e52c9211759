"""The first two lines of a game file: the rules and the players."""

import unicodedata

from scorer.errors import HandError
from scorer.game.events import KEYWORDS, Event
from scorer.notation.parser import split_field
from scorer.notation.values import COUNT, player_key
from scorer.notation.words import Word
from scorer.regions.registry import DEFAULT
from scorer.rules.base import Rules
from scorer.rules.refusals import conflict, not_both
from scorer.scoring.checks import agreed_facts
from scorer.scoring.reader import with_line_options
from scorer.sheets.house import load_rules
from scorer.text.language import tr

FORMAT = 1
_RESERVED = (*KEYWORDS, "none", "table", "流局", "结束", "結束")


def read_rules(event: Event, folder: str) -> Rules:
    """A house-rules file is looked for beside the game file."""
    for word in event.hand.each_word():
        key, value = split_field(word)
        if key.lower() == "format" and value != str(FORMAT):
            raise conflict(tr("This version of scorer reads only format 1. Upgrade it to read this file."))
    names = [split_field(field)[1] for field in event.hand.rules] or [DEFAULT]
    if len(set(names)) > 1:
        raise not_both(*event.hand.rules[:2])
    rules = load_rules(names[0], folder)
    words = rules.vocabulary_with([Word("format", "", value=COUNT)]).words(event.hand.words)
    agreed_facts(words)
    for said in words:
        if said.name not in (*rules.options, "format"):
            raise conflict(tr("The `game` line takes only the rules and their options, not `{word}`.", word=said.text))
    return with_line_options(rules, words)


def read_players(event: Event, rules: Rules) -> tuple[str, ...]:
    names = tuple(map(str, event.arguments))
    keys = list(map(player_key, names))
    for name, key in zip(names, keys, strict=True):
        if key in _RESERVED:
            raise conflict(tr("`{name}` has a meaning of its own in a game file. Choose another name.", name=name))
        if keys.count(key) > 1:
            raise conflict(tr("Two players are called {name}. Names must differ in more than their case.", name=name))
        if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
            raise HandError("syntax", tr("A name may not hold control characters."))
    if len(names) != rules.PLAYERS:
        message = tr(
            "{rules} is for {wanted} players. Name that many, not {count}.",
            rules=rules.name,
            wanted=rules.PLAYERS,
            count=len(names),
        )
        raise conflict(message)
    return names
