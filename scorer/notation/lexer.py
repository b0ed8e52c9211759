"""A lexer built from the grammar's own terminals. Lark's counts lines and makes a token of every space."""

import re
from collections.abc import Iterator

from lark import Token, UnexpectedCharacters
from lark.common import LexerConf
from lark.lexer import Lexer

_NO_MATCH = "no_match"


def field_pattern(conf: LexerConf) -> re.Pattern[str]:
    """Matches a field. Its one group is empty, and names its terminal; a comment has none."""
    by_priority = sorted(conf.terminals, key=lambda terminal: -terminal.priority)
    ignored = "|".join(each.pattern.to_regexp() for each in by_priority if each.name in conf.ignore)
    fields = [
        f"(?:{each.pattern.to_regexp()})(?P<{each.name}>)" for each in by_priority if each.name not in conf.ignore
    ]
    spaces = conf.terminals_by_name["SEPARATOR"].pattern.to_regexp()
    either = "|".join([*fields, ignored, f"(?s:.)(?P<{_NO_MATCH}>)"])
    return re.compile(f"(?:(?!{spaces})|^)(?:{either})", conf.g_regex_flags)


class FieldLexer(Lexer):
    """Hands Lark what `field_pattern` found."""

    def __init__(self, _: LexerConf) -> None:
        pass

    def lex(self, matches: list[re.Match[str]]) -> Iterator[Token]:  # type: ignore[override]  # Lark's older form
        for match in matches:
            kind, start = match.lastgroup, match.start()
            if kind == _NO_MATCH:
                raise UnexpectedCharacters(match.string, start, 1, start + 1)  # type: ignore[no-untyped-call]
            if kind:
                yield Token(kind, match[0], start)
