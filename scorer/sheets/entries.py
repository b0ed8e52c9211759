"""Read a file of hands: skip what is not a hand, and apply `set` lines."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from scorer.errors import HandError
from scorer.hand import Hand, merge_facts
from scorer.notation.characters import MAX_LINE_BYTES, is_too_long, plain
from scorer.notation.parser import Line, label_of, terminal
from scorer.regions.registry import all_rules
from scorer.rules.base import Rules
from scorer.scoring.checks import states_value
from scorer.scoring.reader import Defaults, Reader, parse_line
from scorer.sheets.headings import fields_of, is_heading, is_set_line, may_hold_set
from scorer.text.language import tr

Numbered = tuple[int, str]


class Entry(NamedTuple):
    number: int
    text: str
    label: str | None
    line: Line | None
    content: tuple[Rules, Hand] | HandError | None  # None for a heading


@cache
def _spellings() -> list[str]:
    return sorted(
        {
            spelling
            for rules in all_rules()
            for spelling in ["rules:", rules.name, rules.preset.names[1], *rules.vocabulary.spellings()]
        }
    )


@cache
def _value_words() -> list[str]:
    words = (word for rules in all_rules() for word in rules.words if word.role == "value" and not word.value)
    return sorted({spelling for word in words for spelling in [word.name, *word.aliases.split()]})


def heading_note(file: str, number: int, text: str) -> str:
    return f"{file}:{number}: " + tr("skipped as a heading: {text}", text=text.strip()[:60])


def last_set_line(lines: list[str], first: int) -> Numbered | None:
    if not may_hold_set("".join(lines)):
        return None
    return next((each for each in reversed(list(enumerate(lines, first))) if is_set_line(each[1], _spellings)), None)


def entries(reader: Reader, lines: Iterable[Numbered], set_line: Numbered | None = None) -> Iterator[Entry]:
    """`set_line` is the last one above these lines, where they are not the start of their file."""
    defaults = _defaults(reader, set_line[1]) if set_line else None
    for number, text in lines:
        if may_hold_set(text) and is_set_line(text, _spellings):
            set_line, defaults = (number, text), _defaults(reader, text)
            if isinstance(defaults, HandError):
                yield Entry(number, text, None, None, defaults)
            continue
        try:
            line = parse_line(text)
            if isinstance(defaults, HandError) and set_line and not line.hand.rules:
                # Scoring under other rules than were meant would be worse than refusing.
                message = tr("The `set` line above (line {line}) has a fault. Mend that first.", line=set_line[0])
                raise HandError(defaults.code, message)
            rules, hand = reader.hand(text, line, defaults if isinstance(defaults, Defaults) else None)
        except HandError as fault:
            yield from _not_a_hand(number, text, fault)
            continue
        if hand.tiles or hand.melds or hand.winning is not None or _states_value(rules, hand, line):
            yield Entry(number, text, line.label, line, (rules, hand))
        elif fields_of(text):
            yield Entry(number, text, None, None, None)


def _states_value(rules: Rules, hand: Hand, line: Line) -> bool:
    return bool(line.hand.words) and states_value(rules, merge_facts(hand.words)[0])


def _defaults(reader: Reader, text: str) -> Defaults | HandError:
    try:
        return reader.defaults(text, parse_line(text))
    except HandError as fault:
        return fault


def _not_a_hand(number: int, text: str, fault: HandError) -> Iterator[Entry]:
    if is_too_long(text):
        yield Entry(number, text[: MAX_LINE_BYTES // 50] + "...", None, None, fault)
    elif not is_heading(text, _value_words(), _spellings()):
        label = terminal("LABEL").match(plain(text))
        yield Entry(number, text, label and label_of(label[0]), None, fault)
    elif fields_of(text):
        yield Entry(number, text, None, None, None)
