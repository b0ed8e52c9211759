"""Load the Lark grammars."""

import os
import re
from typing import Any

from lark import Lark, Transformer

_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))


def load(name: str, transformer: Transformer[Any, Any], lexer: str = "basic") -> Lark:
    # A wheel carries the grammars inside the package; a checkout keeps them beside it.
    folder = os.path.join(_PACKAGE, "grammar")
    if not os.path.isdir(folder):
        folder = os.path.join(os.path.dirname(_PACKAGE), "grammar")
    return Lark.open(
        os.path.join(folder, f"{name}.lark"),
        parser="lalr",
        lexer=lexer,
        transformer=transformer,
        g_regex_flags=re.IGNORECASE | re.ASCII,
        maybe_placeholders=False,
    )
