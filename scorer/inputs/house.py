"""House-rules files: a rule set with some options and pattern values changed."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from typing import Any

from scorer.inputs.arguments import wrong_value
from scorer.inputs.files.reading import LINE_END, decode, read_bytes
from scorer.model.errors import FileError, SettingError
from scorer.notation.characters import plain
from scorer.notation.values import fold
from scorer.notation.vocabulary import nearest
from scorer.regions.registry import DEFAULT, rules_named
from scorer.rules.options import PAYMENTS
from scorer.rules.patterns import by_any_name, name_key
from scorer.rules.ruleset import RuleSet
from scorer.scoring.reader import Defaults, Reader, as_text, read_options, unknown_option
from scorer.text.language import sentences, tr

FORMAT = 1
MAX_BYTES = 1 << 20
MAX_VALUE = 999
MAX_DOTS = 1000
_CURLY = str.maketrans("“”„＂‘’＝", '""""\'\'=')
_STRINGS_AND_COMMENTS = (
    r"""(?s)"{3}(?:[^\\]|\\.)*?(?:"{3,5}|\Z)|'{3}.*?(?:'{3,5}|\Z)|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*'?|#[^\n]*"""
)
_PASTED = {**dict.fromkeys(map(ord, "\xa0\u3000"), " "), **dict.fromkeys(map(ord, "\u200b\u200c\u200d\u2060\ufeff"))}


def load_rules(name: str, folder: str = "", data: bytes | None = None) -> RuleSet:
    """A rule set by name, or from a `.toml` file. `data` is that of one which is on no disk."""
    if not name.lower().endswith(".toml"):
        return rules_named(name)
    path = os.path.join(folder, name)
    try:
        return _from_table(_read_table(path, read_bytes(path, MAX_BYTES) if data is None else data))
    except SettingError as fault:
        raise SettingError(fault.code, f"{path}: {fault.message}") from None
    except FileError as fault:
        raise SettingError("missing", str(fault)) from None


def defaults_of(reader: Reader, set_line: str) -> Defaults:
    """A sheet goes home without its house-rules file, so a `set` line may also say `values:jia=3,mobao=off`."""
    if not (found := re.search(r"(?i) values: ?(\S*)", body := plain(set_line).partition("#")[0])):
        return reader.defaults(set_line)
    rules, words = reader.defaults(body.replace(found[0], "", 1))
    pairs = (pair.partition("=") for pair in found[1].strip(",").split(","))
    values = _once_each(_pattern_value(rules, name, _typed_value(value)) for name, _, value in pairs)
    return Defaults(rules.variant(values=values), words)


def _typed_value(text: str) -> object:
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else False if text in ("off", "false") else text


def _read_table(path: str, data: bytes) -> dict[str, Any]:
    import tomllib

    if len(data) > MAX_BYTES:
        raise SettingError("too-large", tr("A house-rules file may be at most 1 MiB."))
    text = LINE_END.sub("\n", decode(path, data).text).translate(_PASTED)
    # The parser's memory grows with the square of a dotted key's length.
    if any(re.sub(_STRINGS_AND_COMMENTS, "", each).count(".") > MAX_DOTS for each in (text, text.translate(_CURLY))):
        raise SettingError(
            "too-large",
            tr("A house-rules file may have at most {limit:,} dots in its keys and numbers.", limit=MAX_DOTS),
        )
    try:
        with suppress(tomllib.TOMLDecodeError):
            return tomllib.loads(text)
        return tomllib.loads(text.translate(_CURLY))
    except (ValueError, RecursionError) as fault:
        message = tr('This is not valid TOML: {fault}. Lines look like base = "harbin" or stake = 2.', fault=fault)
        raise SettingError("syntax", message) from None


def _from_table(table: dict[str, Any]) -> RuleSet:
    table = _once_each((fold(key), value) for key, value in table.items())
    version = table.pop("format", FORMAT)
    if type(version) is not int:
        raise wrong_value("format", tr("the number 1"))
    if version != FORMAT:
        raise SettingError("conflict", tr("This version of scorer reads only format 1. Upgrade it to read this file."))
    if table in ({}, {"values": {}}):
        raise SettingError("missing", tr('This file sets nothing. Start it with a rule set, as in base = "riichi".'))
    base, values = table.pop("base", DEFAULT), table.pop("values", {})
    if not isinstance(base, str):
        raise wrong_value("base", tr('the name of a rule set in quotes, such as "harbin"'))
    if not isinstance(values, dict):
        raise wrong_value("values", tr("a table, under a line that reads [values]"))
    rules = rules_named(base)
    if PAYMENTS.name in table and PAYMENTS not in rules.scoring.options:
        raise SettingError("unknown-word", tr("{rules} takes no [payments] table. Take it out.", rules=rules))
    if isinstance(prices := table.get(PAYMENTS.name), dict):
        table[PAYMENTS.name] = ",".join(_price_row(value, amounts) for value, amounts in prices.items()) or "off"
    options = {key: _option_value(rules, key, value) for key, value in table.items()}
    return rules.variant(options, _once_each(_pattern_value(rules, key, value) for key, value in values.items()))


def _price_row(value: str, given: object) -> str:
    """As the option `payments` is written on a line."""
    amounts: list[Any] = given if isinstance(given, list) else [given]
    if not re.fullmatch("[0-9]{1,9}", value):
        raise SettingError("syntax", tr("`{key}` is no value for [payments]. Its lines look like 3 = 32.", key=value))
    if len(amounts) not in (1, 2) or any(type(each) not in (int, float) or not 0 <= each < 10**9 for each in amounts):
        raise wrong_value(value, tr("an amount, or two in brackets: on a discard, and from each on a self-draw"))
    return "/".join([value, *map(as_text, amounts)])


def _once_each(entries: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """TOML refuses a repeated key, but not `jia` beside "夹"."""
    table = {}
    for key, value in entries:
        if key in table:
            raise SettingError("conflict", tr("`{key}` is given twice. Take one out.", key=key))
        table[key] = value
    return table


def _option_value(rules: RuleSet, key: str, given: object) -> Any:
    if key not in rules.options:
        if name_key(key) in by_any_name(rules.scoring.PATTERNS):
            raise SettingError("unknown-word", tr("`{key}` is a pattern. Put it under [values].", key=key))
        raise unknown_option(rules, key)
    for item in given if isinstance(given, list) else [given]:
        if not isinstance(item, str | int | float):
            raise wrong_value(key, tr("a plain value, not a table, a date or a list of lists"))
        if isinstance(item, int) and abs(item) >= 10**9:
            raise wrong_value(key, tr("at most 9 digits long"), "too-large")
    value = read_options(rules, {key: given})[key]
    # Options are read as text, in which 2, "2" and [2] look alike.
    if isinstance(given, list) and not isinstance(value, tuple):
        raise wrong_value(key, tr("one value, not a list"))
    if isinstance(given, str) and isinstance(value, bool) and fold(given) not in ("on", "off"):
        raise wrong_value(key, tr("true or false, without quotes"))
    if isinstance(given, str) and type(value) in (int, Decimal):
        raise wrong_value(key, tr("a number, without quotes"))
    return value


def _pattern_value(rules: RuleSet, key: str, value: object) -> tuple[str, int | None]:
    known = {name: pattern.id for name, pattern in by_any_name(rules.scoring.PATTERNS).items()}
    opens = [f"{pattern.id}-open" for pattern in rules.scoring.PATTERNS if pattern.open_value]
    id = (known | {name_key(name): name for name in opens}).get(name_key(key))
    if id is None:
        is_option = fold(key) in rules.options
        hint = tr("It is an option: put it above [values].") if is_option else nearest(key, known.values())
        message = tr("{rules} has no pattern `{name}`. `scorer rules {rules}` lists them.", rules=rules, name=key)
        raise SettingError("unknown-word", sentences(message, hint))
    if value is False:
        return id, None
    if not isinstance(value, int) or value is True or not 0 <= value <= MAX_VALUE:
        raise wrong_value(key, tr("a whole number from 0 to {most}, or false", most=MAX_VALUE))
    if wanted := rules.scoring.wanted_instead(id, value):
        raise wrong_value(key, wanted)
    return id, value
