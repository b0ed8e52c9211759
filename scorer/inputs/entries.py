"""The one reader: what a line is, what its label is, and whether it is notation or speech."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from scorer.inputs.arguments import wrong_type
from scorer.inputs.house import defaults_of
from scorer.model.errors import Code, HandError, SettingError
from scorer.model.hand import SEAT_LETTERS, Hand
from scorer.model.payments import deltas
from scorer.model.rows import Numbered, Row, place_of
from scorer.notation.characters import check_readable, is_too_long, plain, shortened
from scorer.notation.parser import Written, terminal
from scorer.notation.words import SEAT
from scorer.rules.ruleset import RuleSet
from scorer.scoring.evaluate import attempt, evaluate
from scorer.scoring.reader import Defaults, Reader, placed_in, split_label
from scorer.text.language import sentences, tr

if TYPE_CHECKING:
    from scorer.inputs.speech.choice import Heard

T = TypeVar("T")

_NOT_NOTATION = ("syntax", "unknown-word")
_MOST_NAMED_TILES = 3  # the dragons


class Statement(NamedTuple):
    """A hand. Where it was speech, `hand.read_as` is its notation."""

    rules: RuleSet
    hand: Hand
    label: str | None
    answer: str | None
    is_one_word: bool = False  # of speech, as a heading may be


class Entry(NamedTuple):
    """A line of a file, with a refusal as a value."""

    number: int
    text: str
    label: str | None
    answer: str | None
    content: tuple[RuleSet, Hand] | HandError | None  # None for a heading


class PartlyHeard(HandError):
    """`offer` is as much of the line as was understood, in notation, for the user to mend."""

    def __init__(self, code: Code, message: str, column: int | None, offer: str) -> None:
        super().__init__(code, message, column)
        self.offer = offer


class _Partial(HandError):
    """Notation that is no hand as it stands, but may be one as speech."""


def one_hand(reader: Reader, text: str, defaults: Defaults | None = None, is_alone: bool = True) -> Statement:
    """A line that is not alone is one of a file, under the `defaults` of any `set` line."""
    try:
        if is_alone:
            line, rules, hand = reader.read(text)
        else:
            rules, hand = reader.hand(text, line := reader.parse(text, defaults), defaults)
        if len(hand.tiles) <= _MOST_NAMED_TILES:
            _check_is_a_hand(line, rules, hand)
        return Statement(rules, hand, line.label, line.answer)
    except HandError as fault:
        from scorer.inputs.headings import fields_of  # notation never waits for it

        is_open = fault.code in (*_NOT_NOTATION, "tile-count") or isinstance(fault, _Partial)
        if not is_open or isinstance(refusal := fault, SettingError) or not fields_of(text):
            raise
    return _spoken(reader, text, defaults, refusal)


def _check_is_a_hand(line: Written, rules: RuleSet, hand: Hand) -> None:
    if not (hand.tiles or hand.melds or hand.winning is not None or (line.words and hand.words.states_value)):
        if line.answer and not line.words:
            raise HandError("tile-count", tr("This answer has no hand. Put it on the same line as its hand."))
        advice = tr("To give words to the lines below, start the line with `set`.")
        raise HandError("tile-count", sentences(tr("There are no tiles and no stated value."), advice))
    if rules.lacks_value(hand):
        parts = len(hand.words.said) + len(hand.melds) + len(hand.tiles)
        if parts > 1 and isinstance(found := attempt(rules, hand), HandError):
            raise _Partial(found.code, found.message)


def notation_or_speech(
    written: Callable[[], T],
    listen: Callable[[], "Heard"],
    rewritten: Callable[["Heard"], T],
    may_be_speech: Callable[[HandError], bool],
) -> T:
    """What `written` makes of a line as notation, or else what `rewritten` makes of what `listen` heard in it.

    Where it is neither, the refusal that says more is raised. If that is the notation's, it is the very same object.
    Its cause is the `Unheard`, if speech was not understood.
    """
    try:
        return written()
    except HandError as fault:
        if not may_be_speech(refusal := fault):
            raise
    return _as_speech(refusal, listen, rewritten)


def _as_speech(refusal: HandError, listen: Callable[[], "Heard"], rewritten: Callable[["Heard"], T]) -> T:
    from scorer.inputs.speech.choice import Unheard, better_fault  # notation never waits for it

    try:
        heard = listen()
    except Unheard as fault:
        raise better_fault(refusal, fault) from fault
    # Words alone, such as `riichi`, are more often a slip than a hand.
    if heard.fault and refusal.code not in _NOT_NOTATION:
        is_hint = heard.fault.code == "missing" and not heard.is_one_word
        raise HandError(refusal.code, heard.fault.message) if is_hint else refusal
    try:
        return rewritten(heard)
    except HandError as fault:
        raise (refusal if refusal.column else HandError(fault.code, fault.message)) from None


def _spoken(reader: Reader, text: str, defaults: Defaults | None, refusal: HandError) -> Statement:
    """The label, the rules and the answer are set aside. Each character of the rest keeps its place."""
    from scorer.inputs.speech.choice import Unheard, hear
    from scorer.inputs.speech.folding import widened
    from scorer.inputs.speech.scene import Scene

    label, rest = split_label(widened(text))
    body, arrow, answer = rest.partition("#")[0].partition("=>")
    named = "".join(f" {field[0]}" for field in terminal("RULES").finditer(body))
    body = terminal("RULES").sub(lambda field: " " * len(field[0]), body).rstrip()

    def read(notation: str) -> tuple[RuleSet, Hand]:
        return reader.hand(notation + named, reader.parse(notation + named, defaults), defaults)

    def trial(lines: tuple[str, ...]) -> Hashable:
        rules, hand = read(lines[0])
        return tuple(deltas(evaluate(rules, hand).transfers, rules.scoring.PLAYERS))

    def listen() -> "Heard":
        try:
            check_readable(body + answer)
            rules, given = read("")
        except HandError as fault:
            if field := terminal("RULES").search(plain(text)):
                raise HandError(fault.code, fault.message, field.start() + 1) from None
            raise Unheard(fault, 0, False) from None
        known = {"seat": SEAT_LETTERS[given.words.facts[SEAT]]}
        try:  # If it is no notation at all, that refusal cannot be the better one.
            return hear(body, Scene(rules, known=known, is_scored_later=refusal.code in _NOT_NOTATION), trial)
        except Unheard as fault:
            raise Unheard(placed_in(text, fault), fault.last_word, fault.is_mostly_a_hand) from None

    def statement(heard: "Heard") -> Statement:
        rules, hand = read(heard.lines[0])
        hand = hand._replace(read_as=heard.lines[0] + named)
        return Statement(rules, hand, label, answer if arrow else None, heard.is_one_word)

    return _as_speech(refusal, listen, statement)


def _scores(statement: Statement) -> bool:
    return not isinstance(attempt(statement.rules, statement.hand), HandError)


def _is_a_heading(reader: Reader, text: str, defaults: Defaults | None, found: Statement | HandError) -> bool:
    """Not if it would score but for one word. `Pinfu problems` is a title all the same, and so is `Room 2000`."""
    from scorer.inputs.headings import is_heading, is_title, without_one_word

    if not is_heading(text):
        return False
    if isinstance(found, Statement):
        return is_title(text) or not _scores(found)
    from scorer.inputs.speech.choice import Unheard

    unheard = found.__cause__
    if (isinstance(unheard, Unheard) and unheard.is_mostly_a_hand) or "\ufffd" in text.partition("#")[0]:
        return False
    for rest, is_a_slip in without_one_word(split_label(text)[1]):
        with suppress(HandError):
            less = one_hand(reader, rest, defaults, is_alone=False)
            if _scores(less) and (is_a_slip or not less.is_one_word or not (is_title(rest) or rest.isdigit())):
                return False
    return True


def _is_set_line(text: str) -> bool:
    # The quick test spares most lines the slow one: a hand has a +, or begins with a digit.
    is_a_hand = "+" in text or (text[:1].isdigit() and text[1:2].isalnum() and text.isascii())
    if (is_a_hand and "set" not in text.lower()) or isinstance(text, Row):
        return False
    from scorer.inputs.headings import gives_defaults

    return not is_too_long(text) and gives_defaults(text)


def last_set_line(lines: list[Numbered]) -> Numbered | None:
    return next((each for each in reversed(lines) if _is_set_line(each[1])), None)


def heading_note(file: str, number: int, text: str) -> str:
    return f"{place_of(file, number, text)}: " + tr("skipped as a heading: {text}", text=text.strip()[:60])


def line_entries(
    reader: Reader, lines: Iterable[tuple[int, object]], set_line: Numbered | None = None, skips_headings: bool = True
) -> Iterator[Entry]:
    """`set_line` is the last one above these lines, where they are not the start of their file."""
    below = _Lines(reader, set_line)
    for number, text in lines:
        if not isinstance(text, str):
            yield Entry(number, "", None, None, wrong_type("text", "str", text))
        elif isinstance(text, Row):
            yield below.row(number, text)
        elif _is_set_line(text := text.rstrip("\r\n")):
            if (below := _Lines(reader, (number, text))).fault:
                yield Entry(number, text, None, None, below.fault)
        elif entry := below.line(number, text, skips_headings):
            yield entry


class _Lines:
    """Those under one `set` line, or none. If it has a fault they are refused, lest they get the wrong rules."""

    def __init__(self, reader: Reader, set_line: Numbered | None) -> None:
        self._reader, self._set_line = reader, set_line
        self._defaults: Defaults | None = None
        self.fault: HandError | None = None
        try:
            self._defaults = defaults_of(reader, set_line[1]) if set_line else None
        except HandError as fault:
            self.fault = fault

    def line(self, number: int, text: str, may_be_heading: bool) -> Entry | None:
        """None for a blank line or a comment."""
        try:
            said = one_hand(self._reader, text, self._defaults, False)
        except HandError as refusal:
            return self._unread(number, text, may_be_heading, refusal)
        if said.is_one_word and may_be_heading and _is_a_heading(self._reader, text, self._defaults, said):
            return Entry(number, text, None, None, None)
        if self.fault and (above := self._fault_above(text)):
            return Entry(number, text, split_label(text)[0], None, above)
        return Entry(number, text, said.label, said.answer, (said.rules, said.hand))

    def _unread(self, number: int, text: str, may_be_heading: bool, refusal: HandError) -> Entry | None:
        from scorer.inputs.headings import fields_of

        if is_too_long(text):
            return Entry(number, shortened(text), None, None, refusal)
        if not fields_of(text):
            return None
        if may_be_heading and _is_a_heading(self._reader, text, self._defaults, refusal):
            return Entry(number, text, None, None, None)
        return Entry(number, text, split_label(text)[0], None, self._fault_above(text) or refusal)

    def _fault_above(self, text: str) -> HandError | None:
        if not (self.fault and self._set_line) or terminal("RULES").search(plain(text).partition("#")[0]):
            return None
        message = tr("The `set` line above (line {line}) has a fault. Mend that first.", line=self._set_line[0])
        return HandError(self.fault.code, message)

    def row(self, number: int, row: Row) -> Entry:
        if row.fault or row.is_title:
            return Entry(number, row, row.label, None, row.fault)
        if not (entry := self.line(number, row, row.may_be_title)):
            fault = HandError("tile-count", tr("There are no tiles and no stated value."))
            return Entry(number, row, split_label(row)[0] or row.label, None, fault)
        disagreement = _disagreement(row, *entry.content) if isinstance(entry.content, tuple) else None
        return Entry(number, row, entry.label or row.label, entry.answer, disagreement or entry.content)


def _disagreement(row: Row, rules: RuleSet, hand: Hand) -> HandError | None:
    """Between the hand that was read and the cells that gave it no word."""
    for name, column in row.denied:
        for said in hand.words.said:
            if said.word.name == name and said.value:
                message = tr("The hand has `{word}`, but the column `{column}` says no.", word=said.text, column=column)
                return HandError("conflict", message)
    for doubt in row.doubts:
        if doubt.settled_by.isdisjoint([f"rules:{rules.name}", *(said.word.name for said in hand.words.said)]):
            return doubt.fault
    return None
