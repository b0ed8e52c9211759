"""Read a file of hands: skip what is not a hand, and apply `set` lines."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from scorer.arguments import wrong_type
from scorer.errors import HandError
from scorer.files.reading import MAX_LINE_BYTES
from scorer.hand import Hand
from scorer.notation.characters import is_too_long, plain
from scorer.notation.parser import label_of, terminal
from scorer.regions.registry import all_rules
from scorer.rules.ruleset import RuleSet
from scorer.scoring.reader import Defaults, Reader, parse_line
from scorer.sheets.headings import fields_of, is_heading, is_set_line, may_hold_set
from scorer.text.language import tr

Numbered = tuple[int, str]


class Entry(NamedTuple):
    number: int
    text: str
    label: str | None
    answer: str | None
    content: tuple[RuleSet, Hand] | HandError | None  # None for a heading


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
    words = (word for rules in all_rules() for word in rules.words if word.role == "value" and not word.kind)
    return sorted({spelling for word in words for spelling in [word.name, *word.aliases]})


@cache
def _units() -> list[str]:
    return sorted({word.name for rules in all_rules() for word in rules.words if word.role == "value" and word.kind})


def label_in(text: str) -> str | None:
    label = terminal("LABEL").match(plain(text))
    return label and label_of(label[0])


def heading_note(file: str, number: int, text: str) -> str:
    return f"{file}:{number}: " + tr("skipped as a heading: {text}", text=text.strip()[:60])


def last_set_line(lines: list[str], first: int) -> Numbered | None:
    if not may_hold_set("".join(lines)):
        return None
    return next((each for each in reversed(list(enumerate(lines, first))) if is_set_line(each[1], _spellings)), None)


def entries(
    reader: Reader, lines: Iterable[tuple[int, object]], set_line: Numbered | None = None, skips_headings: bool = True
) -> Iterator[Entry]:
    """`set_line` is the last one above these lines, where they are not the start of their file."""
    defaults = _defaults(reader, set_line[1]) if set_line else None
    for number, text in lines:
        if not isinstance(text, str):
            yield Entry(number, "", None, None, wrong_type("text", "str", text))
            continue
        text = text.rstrip("\r\n")
        if may_hold_set(text) and is_set_line(text, _spellings):
            set_line, defaults = (number, text), _defaults(reader, text)
            if isinstance(defaults, HandError):
                yield Entry(number, text, None, None, defaults)
            continue
        try:
            line = parse_line(text)
            if isinstance(defaults, HandError) and set_line and not line.rules:
                # Scoring under other rules than were meant would be worse than refusing.
                message = tr("The `set` line above (line {line}) has a fault. Mend that first.", line=set_line[0])
                raise HandError(defaults.code, message)
            rules, hand = reader.hand(text, line, defaults if isinstance(defaults, Defaults) else None)
        except HandError as fault:
            yield from _not_a_hand(number, text, fault, skips_headings)
            continue
        if hand.tiles or hand.melds or hand.winning is not None or (line.words and hand.words.states_value):
            yield Entry(number, text, line.label, line.answer, (rules, hand))
        elif fields_of(text):
            yield Entry(number, text, None, None, None if skips_headings else (rules, hand))


def _defaults(reader: Reader, text: str) -> Defaults | HandError:
    try:
        return reader.defaults(text, parse_line(text))
    except HandError as fault:
        return fault


def _not_a_hand(number: int, text: str, fault: HandError, skips_headings: bool) -> Iterator[Entry]:
    if is_too_long(text):
        yield Entry(number, text[: MAX_LINE_BYTES // 50] + "...", None, None, fault)
    elif not (skips_headings and is_heading(text, _value_words(), _units(), _spellings())):
        yield Entry(number, text, label_in(text), None, fault)
    elif fields_of(text):
        yield Entry(number, text, None, None, None)
