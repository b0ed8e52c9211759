"""Parse the lines of a game file."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import NamedTuple

from lark import Lark, Token

from scorer.errors import HandError
from scorer.files.reading import LINE_END
from scorer.notation import grammar
from scorer.notation.characters import check_length, check_readable, plain
from scorer.notation.parser import HandFields, Written, parse_with
from scorer.scoring.reader import placed_in
from scorer.text.language import later, tr

MAX_LINES = 10_000
KEYWORDS = ("game", "players", "also", "draw", "abort", "nagashi", "chombo", "adjust", "end")

_KINDS = {"PLAYER": "win", "STOP": "end"}
_ARGUMENTS = ("PLAYER", "KIND", "ADJUSTMENT")
# The hand parser's advice is about tiles, which these lines do not hold.
_FORMS = {
    "game": later("The `game` line takes the rules and their options, as in `game rules:tenhou length:east`."),
    "players": later("The `players` line takes names, with none of these in them: , : = @ # + [ ] ( )"),
    "abort": later("`abort` takes the kind of abortive draw, as in `abort nine-terminals`."),
    "nagashi": later("`nagashi` takes names and then words, as in `nagashi NAME tenpai:NAME`."),
    "chombo": later("`chombo` takes one name, as in `chombo NAME`."),
    "adjust": later("A correction looks like `adjust NAME:-1000 NAME:+1000`, with no commas in the numbers."),
    "end": later("`end` stands alone on its line."),
}


class GameError(Exception):
    """A fault at one line of a game file."""

    def __init__(self, fault: HandError, line: int, text: str) -> None:
        super().__init__(fault.message)
        self.fault = fault
        self.line = line
        self.text = text


class Event(NamedTuple):
    number: int
    text: str
    kind: str  # "win", or the keyword
    arguments: list[Token]  # the players, the kind of abort, or the adjustments
    hand: Written


@contextmanager
def at(number: int, text: str) -> Iterator[None]:
    """Lays a refusal at this line's door."""
    try:
        yield
    except HandError as fault:
        raise GameError(placed_in(text, fault), number, text) from None


class _GameFields(HandFields):
    def event(self, fields: list[Token | Written]) -> tuple[str, list[Token], Written]:
        tokens = [field for field in fields if isinstance(field, Token)]
        words = [token for token in tokens if token.type in ("WORD", "RULES")]
        hand = fields[-1] if isinstance(fields[-1], Written) else self.hand([*words])
        kind = _KINDS.get(tokens[0].type, tokens[0].type.lower())
        return kind, [token for token in tokens if token.type in _ARGUMENTS], hand


@cache
def _parser() -> Lark:
    # A name may look like tiles or a word, so what a field is depends on where it stands.
    return grammar.load("game", _GameFields(), lexer="contextual")


def is_event(text: str) -> bool:
    """Whether the line is more than spaces and a comment."""
    return bool(plain(text).partition("#")[0].strip(" ,、"))


def first_field(text: str) -> str:
    return re.split("[ ,、#]", plain(text).lstrip(" ,、"), maxsplit=1)[0].lower()


def is_name(text: str) -> bool:
    with suppress(HandError):
        return bool(parse_with(_parser(), f"players {plain(text)}")[1] == [plain(text)])
    return False


def _parse_event(number: int, text: str) -> Event:
    with at(number, text):
        line = plain(text)
        check_readable(line)
        try:
            return Event(number, text, *parse_with(_parser(), line))
        except HandError as fault:
            raise _with_advice(line, fault) from None


def _with_advice(line: str, fault: HandError) -> HandError:
    first = first_field(line)
    if first in _FORMS:
        return HandError(fault.code, tr(_FORMS[first]), fault.column)
    if not is_name(first):
        message = tr("A line starts with the winner's name and a space, or with a keyword such as `draw`.")
        return HandError(fault.code, message, line.lower().find(first) + 1)
    if fault.column and re.match("[:=] *(#|$)", line[fault.column - 1 :]):
        return HandError(fault.code, tr("Something must follow the colon, as in `from:NAME`."), fault.column)
    return fault


def events(text: str) -> Iterator[Event]:
    lines = LINE_END.split(text, MAX_LINES + 1)
    if len(lines) - (not lines[-1]) > MAX_LINES:
        raise too_many_lines()
    for number, line in enumerate(lines, 1):
        with at(number, line[:80]):
            check_length(line)
        if is_event(line):
            yield _parse_event(number, line)


def no_header(number: int, text: str) -> GameError:
    message = tr(
        "A game file starts with a `game` line and a `players` line, which `scorer game new` writes. "
        "Put # before a title or a note."
    )
    return GameError(HandError("missing", message), number, text)


def too_many_lines() -> GameError:
    message = tr("A game file may have at most {limit:,} lines. Start another file.", limit=MAX_LINES)
    return GameError(HandError("too-large", message), MAX_LINES + 1, "")
