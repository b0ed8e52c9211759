"""What the library returns for a hand. The fields that a result prints are the keys of its JSON, which are public."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from decimal import Decimal
from functools import cache, cached_property, partial
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from scorer.model.amounts import Amount, for_json, tidy
from scorer.model.errors import HandError
from scorer.model.hand import SEAT_LETTERS, Meld
from scorer.model.memo import remembered
from scorer.model.payments import Transfer
from scorer.model.phrases import Names, Phrase

Record = dict[str, Any]
# Control characters, line separators, direction overrides and lone surrogates
UNSAFE = "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"


def to_json(record: object, ascii_only: bool = False, indent: bool = False) -> str:
    """With anything that a terminal would obey, or that is not Unicode, as an escape."""
    text = _encoder(ascii_only, indent)(record)
    return text if text.isascii() else re.sub(UNSAFE, _escaped, text)


@cache
def _encoder(ascii_only: bool, indent: bool) -> Callable[[object], str]:
    import json  # a table for a person never waits for it

    spaces, colon = (2, ": ") if indent else (None, ":")
    return json.JSONEncoder(ensure_ascii=ascii_only, indent=spaces, separators=(",", colon), default=for_json).encode


def _escaped(found: re.Match[str]) -> str:
    return "\n" if found[0] == "\n" else f"\\u{ord(found[0]):04x}"


ROW_KEYS = (
    *("line", "label", "input", "ok", "rules", "patterns", "fan", "fu", "limit", "points"),
    *(*SEAT_LETTERS, "error", "message", "assumed"),
)
_VALUE_KEYS = ("reading", "patterns", "dropped", "fan", "fu", "fu_items", "limit")
_JSON = attrgetter("_json")
_usual_json = remembered(to_json)  # for a field that has few values


def _encoded(**fields: object) -> str:
    """Results share their parts, so each is encoded once: its fields, less those that are empty."""
    return to_json({key.rstrip("_"): value for key, value in fields.items() if value not in (None, ())})


@dataclass(frozen=True)
class TileSet:
    """One set of a reading."""

    kind: str
    tiles: str
    open: bool
    wilds: tuple[str, ...] = ()
    winning: str | None = None
    is_meld: bool = field(default=False, repr=False)  # as a concealed kong is too

    @cached_property
    def _json(self) -> str:
        return _encoded(kind=self.kind, tiles=self.tiles, open=self.open, wilds=self.wilds, winning=self.winning)


@dataclass(frozen=True)
class Item:
    """A pattern, or a source of fu."""

    id: str
    name: str
    value: int
    sets: tuple[str, ...] = ()
    by: str | None = None  # of a dropped pattern, what dropped it
    by_name: str = field(default="", repr=False)
    gloss: str = field(default="", repr=False)  # in plain English, where its English name is a Japanese word

    @cached_property
    def _json(self) -> str:
        return _encoded(id=self.id, name=self.name, value=self.value, sets=self.sets, by=self.by)


@dataclass(frozen=True)
class Payment:
    """From one seat to another, or from the table."""

    from_: str
    to: str
    amount: Amount
    reason: str

    @cached_property
    def _json(self) -> str:
        return _encoded(from_=self.from_, to=self.to, amount=self.amount, reason=self.reason)


class Amounts(Mapping[str, Amount]):
    """By seat or by player. Read-only, and unlike a `MappingProxyType` it can be hashed and pickled."""

    def __init__(self, names: Sequence[str], amounts: Iterable[Amount]) -> None:
        self._amounts = dict(zip(names, map(tidy, amounts), strict=False))

    @cached_property
    def _json(self) -> str:
        return to_json(self._amounts)

    def to_dict(self) -> Record:
        return {name: for_json(amount) for name, amount in self._amounts.items()}

    def __getitem__(self, name: str) -> Amount:
        return self._amounts[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._amounts)

    def __len__(self) -> int:
        return len(self._amounts)

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def __repr__(self) -> str:
        return repr(self._amounts)


class Account(NamedTuple):
    """What a breakdown tells a person beyond the JSON. Seats count from the dealer."""

    game: Names
    unit: str  # heads the column of values, once translated
    worth: Phrase | str  # such as "3 han 40 fu"; empty where only the payments say it
    points: Phrase | str
    players: int
    winner: int
    discarder: int | None
    is_robbed: bool
    wait: str | None
    wild: int | None  # the tile that stands in for others
    flowers: tuple[int, ...]
    melds: tuple[Meld, ...]
    patterns: tuple[Item, ...]  # one that holds twice is here twice, each with its sets
    working: tuple[Phrase | str, ...]
    transfers: tuple[Transfer, ...]  # each with its arithmetic


class AccountToCome(partial[Account]):
    """Only a person reads an account, so it is put together when asked for, or when it leaves the process."""

    def __reduce__(self) -> tuple[object, ...]:
        return partial, (Account, *self())


@dataclass(frozen=True)
class Result:
    """A scored hand."""

    ok: Literal[True]
    line: int
    label: str | None
    input: str
    rules: str
    reading: tuple[TileSet, ...]
    patterns: tuple[Item, ...]
    dropped: tuple[Item, ...]
    fan: int | None
    fu: int | None
    fu_items: tuple[Item, ...]
    limit: str | None
    points: Amount
    payments: tuple[Payment, ...]
    deltas: Amounts
    assumed: tuple[str, ...]
    notes: tuple[str, ...]
    read_as: str | None  # the notation, where the line was speech; only then is it in the JSON
    _account: Callable[[], Account] = field(repr=False, compare=False)

    @property
    def account(self) -> Account:
        return self._account()

    def to_json(self) -> str:
        """The JSON result, on one line."""
        return (
            f'{{"ok":true,"line":{self.line},"label":{"null" if self.label is None else to_json(self.label)},'
            f'"input":{to_json(self.input)},"rules":"{self.rules}","reading":[{",".join(map(_JSON, self.reading))}],'
            f'"patterns":[{",".join(map(_JSON, self.patterns))}],"dropped":[{",".join(map(_JSON, self.dropped))}],'
            f'"fan":{_usual_json(self.fan)},"fu":{_usual_json(self.fu)},'
            f'"fu_items":[{",".join(map(_JSON, self.fu_items))}],"limit":{_usual_json(self.limit)},'
            f'"points":{_usual_json(self.points)},"payments":[{",".join(map(_JSON, self.payments))}],'
            f'"deltas":{self.deltas._json},"assumed":{_usual_json(self.assumed)},"notes":{_usual_json(self.notes)}'
            + (f',"read_as":{to_json(self.read_as)}}}' if self.read_as else "}")
        )

    def to_dict(self) -> Record:
        """The same, as a new dictionary."""
        import json

        return dict(json.loads(self.to_json()))

    def to_row(self) -> Record:
        """One flat row, with the columns of the CSV."""
        row = {key: getattr(self, key, None) for key in ROW_KEYS}
        row["patterns"] = " ".join([f"{item.id}:{item.value}" for item in self.patterns])
        row["assumed"] = " ".join(self.assumed)
        return row | {key: for_json(amount) for key, amount in (("points", self.points), *self.deltas.items())}


class Completion(NamedTuple):
    """Tiles that would complete a short hand, and what it would then come to."""

    tiles: str
    outcome: "Result | Refusal"


@dataclass(frozen=True)
class Refusal:
    """A line that was not scored, where raising `error` would stop the rest."""

    ok: Literal[False]
    line: int
    label: str | None
    input: str
    error: HandError = field(compare=False)
    cause: str = field(repr=False)  # the message, less what the ways out say better
    attempt: Result | None = field(default=None, repr=False)  # what a hand that is worth too little did score
    ways_out: tuple[str, ...] = field(default=(), repr=False)
    completions: tuple[Completion, ...] | None = field(default=None, repr=False)  # of a hand one or two tiles short

    def error_record(self) -> Record:
        record: Record = {"code": self.error.code, "message": self.error.message, "column": self.error.column}
        if self.attempt:
            record |= {"attempt": value_record(self.attempt), "ways_out": list(self.ways_out)}
        if self.completions is not None:
            record["completions"] = [{"tiles": tiles, **brief(outcome)} for tiles, outcome in self.completions]
        return record

    def to_json(self) -> str:
        return to_json(self.to_dict())

    def to_dict(self) -> Record:
        return {"ok": False, "line": self.line, "label": self.label, "input": self.input, "error": self.error_record()}

    def to_row(self) -> Record:
        row = {key: getattr(self, key, None) for key in ROW_KEYS}
        return row | {"error": self.error.code, "message": self.error.message}


class OtherReading(NamedTuple):
    result: Result
    why: str  # it lost

    def to_dict(self) -> Record:
        return {**value_record(self.result), "points": for_json(self.result.points), "why": self.why}


def value_record(result: Result) -> Record:
    """What a reading is worth, without who pays."""
    record = result.to_dict()
    return {key: record[key] for key in _VALUE_KEYS}


def brief(outcome: Result | Refusal) -> Record:
    """The gist of an outcome, where many are listed."""
    record = outcome.to_dict()
    if outcome.ok:
        return {key: record[key] for key in ("ok", "patterns", "fan", "fu", "limit", "points")}
    return {"ok": False, "error": {key: record["error"][key] for key in ("code", "message", "column")}}


def csv_row(outcome: Result | Refusal) -> list[object]:
    return [*(outcome.to_row() | {"ok": "true" if outcome.ok else "false"}).values()]


@dataclass(frozen=True)
class Recorded:
    """The fields that it prints are the keys of its JSON. One whose default is None is there only when it is set."""

    def to_dict(self) -> Record:
        """As in the commands' JSON."""
        printed = (each for each in fields(self) if each.repr)
        names = (each.name for each in printed if each.default is not None or getattr(self, each.name) is not None)
        return {name.rstrip("_"): as_data(getattr(self, name)) for name in names}


def as_data(value: object) -> object:
    if isinstance(value, tuple):
        return list(map(as_data, value))
    if isinstance(value, Decimal):
        return for_json(value)
    if isinstance(value, Result | Refusal):
        return brief(value)
    return value.to_dict() if isinstance(value, Amounts | Recorded) else value
