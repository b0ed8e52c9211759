"""The one reader: what a line is, what its label is, and whether it is notation or speech."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from scorer.inputs.arguments import wrong_type
from scorer.inputs.headings import fields_of, gives_defaults, is_heading, is_title, without_one_word
from scorer.inputs.house import defaults_of
from scorer.model.errors import Code, HandError, SettingError
from scorer.model.hand import SEAT_LETTERS, Hand
from scorer.model.payments import deltas
from scorer.model.rows import Numbered, Row, place_of
from scorer.notation.characters import check_readable, is_too_long, plain, shortened
from scorer.notation.parser import terminal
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


class Heading(NamedTuple):
    text: str


class Setting(NamedTuple):
    """A `set` line. One with a fault still stands over the lines below it, which are then refused."""

    defaults: Defaults | None = None
    fault: HandError | None = None


class Statement(NamedTuple):
    """A hand. Where it was speech, `hand.read_as` is its notation."""

    rules: RuleSet
    hand: Hand
    label: str | None
    answer: str | None
    is_one_word: bool = False  # of speech, as a heading may be


class Context(NamedTuple):
    reader: Reader
    is_alone: bool = False  # and so can only be a hand
    skips_headings: bool = False
    setting: Setting = Setting()  # the last above the line
    setting_line: int = 0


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


def read(text: str, context: Context) -> Heading | Setting | Statement | None:
    """None for a blank line or a comment. Raises `HandError` for a hand that cannot be read."""
    if not context.is_alone and _is_set_line(text):
        try:
            return Setting(defaults_of(context.reader, text))
        except HandError as fault:
            return Setting(fault=fault)
    try:
        found = _statement(text, context)
    except HandError as refusal:
        if context.is_alone or is_too_long(text):
            raise
        if not fields_of(text):
            return None
        if context.skips_headings and is_heading(text) and not _is_nearly_a_hand(text, refusal, context):
            return Heading(text)
        raise _fault_above(text, context) or refusal from None
    if found.is_one_word and context.skips_headings and is_heading(text) and (is_title(text) or not _scores(found)):
        return Heading(text)
    if context.setting.fault and (above := _fault_above(text, context)):
        raise above
    return found


def one_hand(reader: Reader, text: str) -> Statement:
    return _statement(text, Context(reader, True))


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


def _statement(text: str, context: Context) -> Statement:
    try:
        return _written(text, context)
    except HandError as fault:
        is_open = fault.code in (*_NOT_NOTATION, "tile-count") or isinstance(fault, _Partial)
        if not is_open or isinstance(refusal := fault, SettingError) or not fields_of(text):
            raise
    spoken = _Spoken(text, context, refusal.code in _NOT_NOTATION)
    return _as_speech(refusal, spoken.heard, spoken.statement)


def _written(text: str, context: Context) -> Statement:
    reader, defaults = context.reader, context.setting.defaults
    if context.is_alone:
        line, rules, hand = reader.read(text)
    else:
        rules, hand = reader.hand(text, line := reader.parse(text, defaults), defaults)
        if not (hand.tiles or hand.melds or hand.winning is not None or (line.words and hand.words.states_value)):
            if line.answer and not line.words:
                raise HandError("tile-count", tr("This answer has no hand. Put it on the same line as its hand."))
            advice = tr("To give words to the lines below, start the line with `set`.")
            raise HandError("tile-count", sentences(tr("There are no tiles and no stated value."), advice))
    if len(hand.tiles) <= _MOST_NAMED_TILES and rules.lacks_value(hand):
        parts = len(hand.words.said) + len(hand.melds) + len(hand.tiles)
        if parts > 1 and isinstance(found := attempt(rules, hand), HandError):
            raise _Partial(found.code, found.message)
    return Statement(rules, hand, line.label, line.answer)


class _Spoken:
    """A line with its label, its rules and its answer set aside. Each character of the rest keeps its place."""

    def __init__(self, text: str, context: Context, is_no_notation: bool) -> None:
        from scorer.inputs.speech.folding import widened

        self._text, self._reader, self._defaults = text, context.reader, context.setting.defaults
        self._is_no_notation = is_no_notation  # so its refusal cannot be the better one
        self._label, rest = split_label(widened(text))
        body, arrow, answer = rest.partition("#")[0].partition("=>")
        self._answer = answer if arrow else None
        self._named = "".join(f" {field[0]}" for field in terminal("RULES").finditer(body))
        self._body = terminal("RULES").sub(lambda field: " " * len(field[0]), body).rstrip()

    def _hand(self, notation: str) -> tuple[RuleSet, Hand]:
        notation += self._named
        return self._reader.hand(notation, self._reader.parse(notation, self._defaults), self._defaults)

    def _trial(self, lines: tuple[str, ...]) -> Hashable:
        rules, hand = self._hand(lines[0])
        return tuple(deltas(evaluate(rules, hand).transfers, rules.scoring.PLAYERS))

    def heard(self) -> "Heard":
        from scorer.inputs.speech.choice import Unheard, hear
        from scorer.inputs.speech.scene import Scene

        try:
            check_readable(self._body + (self._answer or ""))
            rules, given = self._hand("")
        except HandError as fault:
            if named := terminal("RULES").search(plain(self._text)):
                raise HandError(fault.code, fault.message, named.start() + 1) from None
            raise Unheard(fault, 0, False) from None
        known = {"seat": SEAT_LETTERS[given.words.facts[SEAT]]}
        try:
            return hear(self._body, Scene(rules, known=known, is_scored_later=self._is_no_notation), self._trial)
        except Unheard as fault:
            raise Unheard(placed_in(self._text, fault), fault.last_word, fault.is_mostly_a_hand) from None

    def statement(self, heard: "Heard") -> Statement:
        rules, hand = self._hand(heard.lines[0])
        hand = hand._replace(read_as=heard.lines[0] + self._named)
        return Statement(rules, hand, self._label, self._answer, heard.is_one_word)


def _scores(statement: Statement) -> bool:
    return not isinstance(attempt(statement.rules, statement.hand), HandError)


def _is_nearly_a_hand(text: str, refusal: HandError, context: Context) -> bool:
    """Whether it would score but for one word. `Pinfu problems` is a title all the same, and so is `Room 2000`."""
    from scorer.inputs.speech.choice import Unheard

    unheard = refusal.__cause__
    if (isinstance(unheard, Unheard) and unheard.is_mostly_a_hand) or "\ufffd" in text.partition("#")[0]:
        return True
    for rest, is_a_slip in without_one_word(split_label(text)[1]):
        with suppress(HandError):
            found = _statement(rest, context)
            if _scores(found) and (is_a_slip or not found.is_one_word or not (is_title(rest) or rest.isdigit())):
                return True
    return False


def _fault_above(text: str, context: Context) -> HandError | None:
    """Scoring under other rules than were meant would be worse than refusing."""
    if not context.setting.fault or terminal("RULES").search(plain(text).partition("#")[0]):
        return None
    message = tr("The `set` line above (line {line}) has a fault. Mend that first.", line=context.setting_line)
    return HandError(context.setting.fault.code, message)


def _is_set_line(text: str) -> bool:
    # The quick test spares most lines the slow one: a hand has a +, or begins with a digit.
    is_a_hand = "+" in text or (text[:1].isdigit() and text[1:2].isalnum() and text.isascii())
    if isinstance(text, Row) or (is_a_hand and "set" not in text.lower()):
        return False
    return not is_too_long(text) and gives_defaults(text)


def last_set_line(lines: list[Numbered]) -> Numbered | None:
    return next((each for each in reversed(lines) if _is_set_line(each[1])), None)


def heading_note(file: str, number: int, text: str) -> str:
    return f"{place_of(file, number, text)}: " + tr("skipped as a heading: {text}", text=text.strip()[:60])


def entries(reader: Reader, lines: Iterable[Numbered]) -> Iterator[Entry]:
    """Of a whole file, which may be a table. The `text` of an entry from a table is a `Row`."""
    from scorer.inputs.tables import TableReader  # one hand never waits for it

    return line_entries(reader, TableReader().notation(list(lines), is_last=True))


def line_entries(
    reader: Reader, lines: Iterable[tuple[int, object]], set_line: Numbered | None = None, skips_headings: bool = True
) -> Iterator[Entry]:
    """`set_line` is the last one above these lines, where they are not the start of their file."""
    context = Context(reader, skips_headings=skips_headings)
    if set_line and isinstance(above := read(set_line[1], context), Setting):
        context = context._replace(setting=above, setting_line=set_line[0])
    for number, text in lines:
        if not isinstance(text, str):
            yield Entry(number, "", None, None, wrong_type("text", "str", text))
            continue
        if isinstance(text, Row):
            yield _row_entry(number, text, context)
            continue
        try:
            found = read(text := text.rstrip("\r\n"), context)
        except HandError as refusal:
            yield _refused(number, text, refusal)
            continue
        if isinstance(found, Statement):
            yield Entry(number, text, found.label, found.answer, (found.rules, found.hand))
        elif isinstance(found, Heading):
            yield Entry(number, text, None, None, None)
        elif found is not None:
            context = context._replace(setting=found, setting_line=number)
            if found.fault:
                yield Entry(number, text, None, None, found.fault)


def _refused(number: int, text: str, refusal: HandError) -> Entry:
    if is_too_long(text):
        return Entry(number, shortened(text), None, None, refusal)
    return Entry(number, text, split_label(text)[0], None, refusal)


def _row_entry(number: int, row: Row, context: Context) -> Entry:
    if row.fault or row.is_title:
        return Entry(number, row, row.label, None, row.fault)
    try:
        found = read(row, Context(context.reader, False, row.may_be_title, context.setting, context.setting_line))
        if isinstance(found, Heading):
            return Entry(number, row, row.label, None, None)
        if not isinstance(found, Statement):
            raise HandError("tile-count", tr("There are no tiles and no stated value."))
    except HandError as refusal:
        return Entry(number, row, split_label(row)[0] or row.label, None, refusal)
    fault = _disagreement(row, found.rules, found.hand)
    return Entry(number, row, found.label or row.label, found.answer, fault or (found.rules, found.hand))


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
