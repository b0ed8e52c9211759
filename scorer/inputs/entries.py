"""Read a file of hands: skip what is not a hand, and apply `set` lines."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scorer.inputs.arguments import wrong_type
from scorer.inputs.headings import fields_of, gives_defaults, is_heading, may_give_defaults
from scorer.inputs.sources import Numbered, Row, shortened
from scorer.model.errors import HandError, SettingError
from scorer.model.hand import Hand
from scorer.notation.characters import is_too_long, with_label
from scorer.notation.parser import Written, label_of, terminal
from scorer.rules.ruleset import RuleSet
from scorer.scoring.evaluate import attempt
from scorer.scoring.reader import Defaults, Reader
from scorer.text.language import sentences, tr

_NOT_NOTATION = ("syntax", "unknown-word", "tile-count")  # the last, for words with no tiles or value
_MOST_NAMED_TILES = 3  # the dragons


class _Partial(HandError):
    """Notation that is no hand as it stands, but may be one as speech."""


class Entry(NamedTuple):
    number: int
    text: str
    label: str | None
    answer: str | None
    content: tuple[RuleSet, Hand] | HandError | None  # None for a heading


class _Above(NamedTuple):
    """The last `set` line."""

    number: int = 0
    defaults: Defaults | None = None
    fault: HandError | None = None


def label_in(text: str) -> str | None:
    label = terminal("LABEL").match(with_label(text))
    return label and label_of(label[0])


def heading_note(file: str, number: int, text: str) -> str:
    return f"{file}:{number}: " + tr("skipped as a heading: {text}", text=text.strip()[:60])


def _is_set_line(text: str) -> bool:
    return not isinstance(text, Row) and may_give_defaults(text) and not is_too_long(text) and gives_defaults(text)


def last_set_line(lines: list[Numbered]) -> Numbered | None:
    return next((each for each in reversed(lines) if _is_set_line(each[1])), None)


def entries(reader: Reader, lines: Iterable[Numbered]) -> Iterator[Entry]:
    """Of a whole file, which may be a table. The `text` of an entry from a table is a `Row`."""
    from scorer.inputs.tables import Sheet  # one hand never waits for it

    return line_entries(reader, Sheet().notation(list(lines), is_last=True))


def line_entries(
    reader: Reader, lines: Iterable[tuple[int, object]], set_line: Numbered | None = None, skips_headings: bool = True
) -> Iterator[Entry]:
    """`set_line` is the last one above these lines, where they are not the start of their file."""
    above = _above(reader, set_line) if set_line else _Above()
    for number, text in lines:
        if not isinstance(text, str):
            yield Entry(number, "", None, None, wrong_type("text", "str", text))
        elif isinstance(text, Row):
            yield _row_entry(reader, number, text, above)
        elif _is_set_line(text := text.rstrip("\r\n")):
            above = _above(reader, (number, text))
            if above.fault:
                yield Entry(number, text, None, None, above.fault)
        elif entry := _entry(reader, number, text, above, skips_headings):
            yield entry


def _entry(reader: Reader, number: int, text: str, above: _Above, skips_headings: bool) -> Entry | None:
    set_number, defaults, fault = above
    try:
        line = reader.parse(text, defaults)
        if fault and not line.rules:
            # Scoring under other rules than were meant would be worse than refusing.
            message = tr("The `set` line above (line {line}) has a fault. Mend that first.", line=set_number)
            raise HandError(fault.code, message)
        rules, hand = reader.hand(text, line, defaults)
        if not (hand.tiles or hand.melds or hand.winning is not None or (line.words and hand.words.states_value)):
            raise _no_hand(line)
        if len(hand.tiles) <= _MOST_NAMED_TILES:
            _check_value(rules, hand)
    except HandError as refusal:
        if _may_be_speech(text, refusal) and not (fault and not terminal("RULES").search(text)):
            return _spoken(reader, defaults, number, text, refusal, skips_headings)
        return _not_a_hand(number, text, refusal, skips_headings)
    return Entry(number, text, line.label, line.answer, (rules, hand))


def _row_entry(reader: Reader, number: int, row: Row, above: _Above) -> Entry:
    if row.fault or row.is_title:
        return Entry(number, row, row.label, None, row.fault)
    if not (entry := _entry(reader, number, row, above, row.may_be_title)):
        return Entry(
            number, row, row.label, None, HandError("tile-count", tr("There are no tiles and no stated value."))
        )
    _, _, label, answer, content = entry
    if row.denied and isinstance(content, tuple):
        content = _contradiction(row, content[1]) or content
    return Entry(number, row, label or row.label, answer, content)


def _contradiction(row: Row, hand: Hand) -> HandError | None:
    denied = dict(row.denied)
    for said in hand.words.said:
        if said.word.name in denied and said.value:
            message = tr(
                "The hand has `{word}`, but the column `{column}` says no.",
                word=said.text,
                column=denied[said.word.name],
            )
            return HandError("conflict", message)
    return None


def _may_be_speech(text: str, refusal: HandError) -> bool:
    is_open = refusal.code in _NOT_NOTATION or isinstance(refusal, _Partial)
    return is_open and not isinstance(refusal, SettingError) and bool(fields_of(text))


def _check_value(rules: RuleSet, hand: Hand) -> None:
    if rules.lacks_value(hand) and len(hand.words.said) + len(hand.melds) + len(hand.tiles) > 1:
        found = attempt(rules, hand)
        if isinstance(found, HandError):
            raise _Partial(found.code, found.message)


def one_hand(reader: Reader, text: str) -> tuple[str | None, RuleSet, Hand]:
    """A line on its own, in notation or as speech, and its label."""
    try:
        line, rules, hand = reader.read(text)
        if len(hand.tiles) <= _MOST_NAMED_TILES:
            _check_value(rules, hand)
        return line.label, rules, hand
    except HandError as refusal:
        if not _may_be_speech(text, refusal):
            raise
        from scorer.inputs.speech.hands import spoken_hand  # notation never waits for it

        said = spoken_hand(reader, text, refusal)
        return said.label, said.rules, said.hand


def _spoken(
    reader: Reader, defaults: Defaults | None, number: int, text: str, refusal: HandError, skips_headings: bool
) -> Entry | None:
    from scorer.inputs.speech.hands import NotSpeech, spoken_hand

    try:
        said = spoken_hand(reader, text, refusal, defaults)
    except NotSpeech as fault:
        return _not_a_hand(number, text, fault, skips_headings and not fault.is_mostly_a_hand)
    if skips_headings and said.is_one_word and is_heading(text):
        return Entry(number, text, None, None, None)
    return Entry(number, text, said.label, said.answer, (said.rules, said.hand))


def _no_hand(line: Written) -> HandError:
    if line.answer and not line.words:
        return HandError("tile-count", tr("This answer has no hand. Put it on the same line as its hand."))
    advice = tr("To give words to the lines below, start the line with `set`.")
    return HandError("tile-count", sentences(tr("There are no tiles and no stated value."), advice))


def _above(reader: Reader, set_line: Numbered) -> _Above:
    number, text = set_line
    try:
        return _Above(number, reader.defaults(text))
    except HandError as fault:
        return _Above(number, fault=fault)


def _not_a_hand(number: int, text: str, fault: HandError, skips_headings: bool) -> Entry | None:
    if is_too_long(text):
        return Entry(number, shortened(text), None, None, fault)
    if not fields_of(text):
        return None
    is_skipped = skips_headings and "\ufffd" not in text.partition("#")[0] and is_heading(text)
    return Entry(number, text, None, None, None) if is_skipped else Entry(number, text, label_in(text), None, fault)
