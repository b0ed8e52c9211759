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
        fields = [
            f"(?P<{each.name}>{each.pattern.to_regexp()})" for each in by_priority if each.name not in conf.ignore
        ]
        either = "|".join([*fields, ignored, f"(?P<{_NO_MATCH}>(?s:.))"])
        self._matches = re.compile(f"(?:{either})(?:{ignored})*", conf.g_regex_flags).finditer

    def lex(self, text: str) -> Iterator[Token]:  # type: ignore[override]  # Lark's form for a custom lexer
        for match in self._matches(text):
            if kind := match.lastgroup:
                if kind == _NO_MATCH:
                    raise UnexpectedCharacters(text, match.start(), 1, match.start() + 1)  # type: ignore[no-untyped-call]
                field = str.__new__(_Field, value := match[kind])
                field.type = kind
                field.value = value
                field.start_pos = match.start()
                yield field
