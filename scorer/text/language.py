"""The reader's language. Sentences come from gettext catalogues; names come with their declarations."""

import gettext
import os
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import cache
from typing import TypeVar

from scorer.model.phrases import Names, Phrase
from scorer.text.hanzi import traditional

T = TypeVar("T")

LANGUAGES = ("en", "zh", "zh-hant", "ja")
LOCALES = {"zh": "zh_Hans", "zh-hant": "zh_Hant", "ja": "ja"}
LOCALE_FOLDER = os.path.join(os.path.dirname(__file__), "locale")


language: ContextVar[str] = ContextVar("language", default="en")


@contextmanager
def using(variable: ContextVar[T], value: T) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def speaking(code: str) -> AbstractContextManager[None]:
    return using(language, code)


def language_of(locale: str) -> str:
    """The language for a locale name: `zh_TW.UTF-8` gives `zh-hant`, and an unknown one English."""
    parts = locale.lower().partition(".")[0].replace("-", "_").split("_")
    if parts[0] == "zh":
        return "zh-hant" if {"hant", "tw", "hk", "mo"} & set(parts) and "hans" not in parts else "zh"
    return "ja" if parts[0] == "ja" else "en"


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code not in LOCALES:
        return gettext.NullTranslations()
    return gettext.translation("scorer", LOCALE_FOLDER, [LOCALES[code]], fallback=True)


def tr(message: str, /, **values: object) -> str:
    """The message in the reader's language, with its `{fields}` filled in."""
    return _catalogue(language.get()).gettext(message).format(**values)


def tr_n(singular: str, plural: str, n: int, /, **values: object) -> str:
    return _catalogue(language.get()).ngettext(singular, plural, n).format(n=n, **values)


def phrase(message: str, /, **values: object) -> Phrase:
    return Phrase(tr, message, **values)


def name_in(names: Names, code: str) -> str:
    if code == "zh-hant":
        return traditional(names[1])
    return names[1] if code == "zh" else names[2] if code == "ja" and len(names) == 3 else names[0]


def local_name(names: Names) -> str:
    return name_in(names, language.get())


def with_detail(what: str | Phrase, detail: str | Phrase) -> str:
    return tr("{what}: {detail}", what=what, detail=detail) if what and detail else str(what or detail)


def with_aside(what: object, aside: str) -> str:
    return tr("{what} ({aside})", what=what, aside=aside) if aside else str(what)


def is_chinese() -> bool:
    return language.get().startswith("zh")


def listed(items: Iterable[str]) -> str:
    return (", " if language.get() == "en" else "、").join(items)


def sentences(*parts: str) -> str:
    return (" " if language.get() == "en" else "").join(filter(None, parts))
