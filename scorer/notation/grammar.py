"""Load the Lark grammars, from a cache where there is a safe place for one."""

import os
import re
import sys
import zlib
from collections.abc import Sequence
from contextlib import suppress

import lark
from lark import Lark
from lark.lexer import Lexer

_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
# A wheel carries the grammars inside the package; a checkout keeps them beside it.
_FOLDER = next(filter(os.path.isdir, (os.path.join(top, "grammar") for top in (_PACKAGE, os.path.dirname(_PACKAGE)))))


def load(name: str, lexer: str | type[Lexer] = "basic", start: Sequence[str] = ("start",)) -> Lark:
    cached = _cache_path(name, f"{lexer}{start}")
    if cached:
        with suppress(Exception), open(cached, "rb") as stream:  # whatever is wrong with it, building mends
            if _is_private(os.fstat(stream.fileno())):
                return Lark.load(stream)
    parser = Lark.open(
        os.path.join(_FOLDER, f"{name}.lark"),
        parser="lalr",
        lexer=lexer,
        start=list(start),
        g_regex_flags=re.IGNORECASE | re.ASCII,
        maybe_placeholders=False,
    )
    if cached:
        _save(parser, cached)
    return parser


def _is_private(status: os.stat_result) -> bool:
    """The cache is a pickle, so whoever can write it can run code."""
    return sys.platform != "win32" and status.st_uid == os.geteuid() and not status.st_mode & 0o022


def _cache_path(name: str, built_with: str) -> str | None:
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    if sys.platform == "win32" or not os.path.isabs(home):
        return None
    folder = os.path.join(home, "scorer")
    version = zlib.crc32(f"{lark.__version__}{sys.version}{built_with}".encode())
    try:
        os.makedirs(folder, 0o700, exist_ok=True)
        for path in (__file__, *(os.path.join(_FOLDER, f"{each}.lark") for each in ("hand", name))):
            with open(path, "rb") as source:
                version = zlib.crc32(source.read(), version)
        return os.path.join(folder, f"{name}-{version:08x}.pickle") if _is_private(os.stat(folder)) else None
    except OSError:
        return None


def _save(parser: Lark, path: str) -> None:
    draft = f"{path}.{os.getpid()}"
    try:
        with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as stream:
            parser.save(stream)
        os.replace(draft, path)
    except OSError:
        with suppress(OSError):
            os.unlink(draft)


def productions(name: str) -> dict[str, list[tuple[str, ...]]]:
    """A grammar as plain alternatives of symbols, for a text that has no single split into tokens."""
    found: dict[str, list[tuple[str, ...]]] = {}
    for rule in Lark.open(os.path.join(_FOLDER, f"{name}.lark"), lexer="basic", maybe_placeholders=False).rules:
        found.setdefault(str(rule.origin.name), []).append(tuple(str(each.name) for each in rule.expansion))
    return found
