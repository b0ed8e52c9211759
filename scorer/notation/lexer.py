"""A lexer for Lark, built from the grammar's own terminals.

Lark's own counts lines and makes a token of every space, which is over half the cost of parsing a hand.
"""

import re
from collections.abc import Iterator

from lark import Token, UnexpectedCharacters
from lark.common import LexerConf
from lark.lexer import Lexer

_NO_MATCH = "no_match"


class _Field(Token):
    __slots__ = ()
    line = column = end_line = end_column = end_pos = None


class FieldLexer(Lexer):
    def __init__(self, conf: LexerConf) -> None:
        by_priority = sorted(conf.terminals, key=lambda terminal: -terminal.priority)
        ignored = "|".join(each.pattern.to_regexp() for each in by_priority if each.name in conf.ignore)
        # An empty group after each terminal names it. A group round it would be tried, and undone, at every field.
        fields = [
            f"(?:{each.pattern.to_regexp()})(?P<{each.name}>)" for each in by_priority if each.name not in conf.ignore
        ]
        either = "|".join([*fields, ignored, f"(?s:.)(?P<{_NO_MATCH}>)"])
        self._matches = re.compile(f"(?:{either})(?:{ignored}|)", conf.g_regex_flags).finditer

    def lex(self, line: tuple[str]) -> Iterator[Token]:  # type: ignore[override]  # Lark's form for a custom lexer
        """Lark hands a tuple on as it is. For a bare string it would first set up its line counter."""
        (text,) = line
        for match in self._matches(text):
            if kind := match.lastgroup:
                start = match.start()
                if kind == _NO_MATCH:
                    raise UnexpectedCharacters(text, start, 1, start + 1)  # type: ignore[no-untyped-call]
                field = str.__new__(_Field, value := text[start : match.end(kind)])
                field.type = kind
                field.value = value
                field.start_pos = start
                yield field
