"""Load the Lark grammars, and lex a hand by the grammar's own terminals."""

import os
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress

from lark import Lark, Token, UnexpectedCharacters
from lark.common import LexerConf
from lark.lexer import Lexer
from platformdirs import user_cache_dir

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
    for rule in Lark.open(os.path.join(_FOLDER, f"{name}.lark"), lexer="basic", maybe_placeholders=False).rules:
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
