"""Check what a caller hands the library, so that a wrong type gets a clear error."""

import codecs
import os
from collections.abc import Mapping

from scorer.model.errors import Code, SettingError, WrongType
from scorer.text.language import LANGUAGES, sentences, tr


def wrong_type(name: str, wanted: str, given: object) -> WrongType:
    found = "NaN" if isinstance(given, float) and given != given else type(given).__name__
    message = tr("`{name}` must be {wanted}, not {found}.", name=name, wanted=wanted, found=found)
    if found in ("NaN", "NAType"):
        message = sentences(message, tr("That is an empty cell: fill it or drop it."))
    return WrongType("syntax", message)


def wrong_value(name: str, wanted: str, code: Code = "syntax") -> SettingError:
    return SettingError(code, tr("`{key}` must be {wanted}.", key=name, wanted=wanted))


def checked_text(text: object, name: str = "text") -> str:
    if not isinstance(text, str):
        raise wrong_type(name, "str", text)
    return text


def checked_path(name: str, path: object) -> str:
    return checked_text(os.fspath(path) if isinstance(path, os.PathLike) else path, name)


def checked_language(lang: object) -> str:
    code = checked_text(lang, "lang").lower()
    if code not in LANGUAGES:
        raise wrong_value("lang", " | ".join(LANGUAGES), "unknown-word")
    return code


def checked_encoding(name: object) -> str | None:
    if name is None:
        return None
    name = checked_text(name, "encoding")
    try:
        codecs.getincrementaldecoder(name)("replace").decode("a".encode(name))
    except (LookupError, ValueError):
        message = tr("`{name}` is not a text encoding. Try utf-16-le, big5 or shift-jis.", name=name)
        raise SettingError("unknown-word", message) from None
    return name


def checked_options(options: object) -> dict[str, object]:
    """By their names on a line: `double_wind_fu` is `double-wind-fu`, and `return_` is `return`."""
    if not isinstance(options, Mapping | None):
        raise wrong_type("options", "dict", options)
    return {
        checked_text(name, "options").rstrip("_").replace("_", "-"): value for name, value in (options or {}).items()
    }
