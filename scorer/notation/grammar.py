"""Lark: load a grammar, lex a hand by its terminals, and turn a failure into a message that says what to mend."""

import os
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress

from lark import Lark, Token, UnexpectedCharacters, UnexpectedInput, UnexpectedToken
from lark.common import LexerConf
from lark.lexer import Lexer
from platformdirs import user_cache_dir

from scorer.model.errors import HandError, NoHand
from scorer.model.phrases import later
from scorer.text.language import tr

_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
# A wheel carries the grammars inside the package; a checkout keeps them beside it.
_FOLDER = next(filter(os.path.isdir, (os.path.join(top, "grammar") for top in (_PACKAGE, os.path.dirname(_PACKAGE)))))
_NO_MATCH = "no_match"


def load(name: str, lexer: str | type[Lexer] = "basic", start: Sequence[str] = ("start",)) -> Lark:
    return Lark.open(
        os.path.join(_FOLDER, f"{name}.lark"),
        parser="lalr",
        lexer=lexer,
        start=list(start),
        g_regex_flags=re.IGNORECASE | re.ASCII,
        maybe_placeholders=False,
        cache=_cache_path(name) or False,
    )


def _cache_path(name: str) -> str:
    """The cache is a pickle, so it must not lie in Lark's default place, where other users can write."""
    with suppress(OSError):
        if os.path.isabs(folder := user_cache_dir("scorer", appauthor=False)):
            os.makedirs(folder, 0o700, exist_ok=True)
            return os.path.join(folder, f"{name}-{zlib.crc32(os.fsencode(_FOLDER)):08x}.cache")
    return ""


def productions(name: str) -> dict[str, list[tuple[str, ...]]]:
    """A grammar as plain alternatives of symbols, for a text that has no single split into tokens."""
    found: dict[str, list[tuple[str, ...]]] = {}
    for rule in Lark.open(
        os.path.join(_FOLDER, f"{name}.lark"), parser=None, lexer="basic", maybe_placeholders=False
    ).rules:
        found.setdefault(str(rule.origin.name), []).append(tuple(str(each.name) for each in rule.expansion))
    return found


def field_pattern(conf: LexerConf, is_for_ascii: bool) -> re.Pattern[str]:
    """Matches a field. Its one group is empty, and names its terminal; a comment has none."""
    by_priority = sorted(conf.terminals, key=lambda terminal: -terminal.priority)
    ignored = "|".join(each.pattern.to_regexp() for each in by_priority if each.name in conf.ignore)
    fields = [
        f"(?:{each.pattern.to_regexp()})(?P<{each.name}>)" for each in by_priority if each.name not in conf.ignore
    ]
    spaces = conf.terminals_by_name["SEPARATOR"].pattern.to_regexp()
    either = "|".join([*fields, ignored, f"(?s:.)(?P<{_NO_MATCH}>)"])
    pattern = f"(?:(?!{spaces})|^)(?:{either})"
    # Sets of hanzi are most of the time that compiling takes, and to ASCII text one strange character is as another.
    return re.compile(re.sub("[^\0-\x7f]", "\x80", pattern) if is_for_ascii else pattern, conf.g_regex_flags)


class FieldLexer(Lexer):
    """Hands Lark what `field_pattern` found. Lark's own counts lines and makes a token of every space."""

    def __init__(self, _: LexerConf) -> None:
        pass

    def lex(self, matches: list[re.Match[str]]) -> Iterator[Token]:  # type: ignore[override]  # Lark's older form
        for match in matches:
            kind, start = match.lastgroup, match.start()
            if kind == _NO_MATCH:
                raise UnexpectedCharacters(match.string, start, 1, start + 1)  # type: ignore[no-untyped-call]
            if kind:
                yield Token(kind, match[0], start)


_RANK = "[0-9一二三四五六七八九]"
_HONOUR = "[东東南西北白发發中]"
# The first slip found in the field at fault is the one reported. Group 1 is where the caret goes.
_SLIPS = (
    (r"([089])[0-9]*z", later("Honours run from 1z to 7z: East, South, West, North, white, green, red.")),
    (r"([09])[0-9]*f(?![a-z])", later("Flowers run from 1f to 8f.")),
    (r"^\+ *[0-9](?:[mpsz])?([0-9])", later("Only one tile follows +: the winning tile, as in +5m.")),
    (r"[0-9]([^0-9a-z一二三四五六七八九万萬筒饼餅条條索]|[^mpszf0-9\W](?<=[a-z])|$)",
     later("Digits need a suit after them: m, p, s or z, as in 123m.")),
    (rf"(?:{_RANK}[mpszf万萬筒饼餅条條索]|^\+ *{_HONOUR})(?!{_RANK}|{_HONOUR})(\w)",
     later("Put a space between the tiles and the words.")),
    (r"^(\+)(?! *[0-9][mpsz])", later("Only one tile follows +: the winning tile, as in +5m.")),
    (r"([:=])", later("Write a key and its value together, as in seat:E.")),
)  # fmt: skip


def syntax_error(text: str, fault: UnexpectedInput) -> HandError:
    if isinstance(fault, UnexpectedToken):
        at_end = fault.token.type == "$END"
        position = len(text.partition("#")[0].rstrip()) if at_end else fault.token.start_pos or 0
        return HandError("syntax", _out_of_place(text[:position], fault), position + 1)
    position = fault.pos_in_stream or 0
    field = re.split(r"(?<=[^+ ]) ", text[position:], maxsplit=1)[0]
    return malformed(field, position)


def malformed(field: str, position: int) -> HandError:
    for pattern, message in _SLIPS:
        if slip := re.search(pattern, field, re.IGNORECASE):
            return HandError("syntax", tr(message), position + slip.start(1) + 1)
    return NoHand("syntax", tr("Cannot read `{text}`.", text=field), position + 1)


def _out_of_place(before: str, fault: UnexpectedToken) -> str:
    token = fault.token
    for name, bracket in (("RSQB", "]"), ("RPAR", ")")):
        if name in fault.expected:
            return tr("A meld is not closed. Add {bracket} after its tiles.", bracket=bracket)
    if before.rstrip().endswith(("[", "(")):
        return tr("A meld holds tiles, as in [123m] or (1111p).")
    if token.type == "$END":
        return tr("The line ends too soon. Something should follow here.")
    if (token.type == "WINNING" and "+" in before) or (token.type == "TILES" and re.search(r"\+ *\S+ *$", before)):
        return tr("Only one tile follows +: the winning tile, as in +5m.")
    if token.type in ("TILES", "WINNING"):
        return tr(
            "Tiles come first, with the winning tile last, but these follow `{word}`. A value has no spaces in it.",
            word=before.split()[-1] if before.split() else "",
        )
    if token.type == "FEEDER":
        return tr("The feeder goes inside the meld, as in [555z{feeder}].", feeder=token)
    return tr("`{text}` does not belong here. Take it out.", text=token.strip())
