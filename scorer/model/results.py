"""What the library returns for a hand. The fields are the keys of the JSON, which are public: change none."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from json.encoder import encode_basestring as _quoted
from operator import attrgetter
from typing import Any, Literal

from scorer.model.amounts import Amount, for_json, tidy
from scorer.model.errors import HandError
from scorer.model.hand import SEAT_LETTERS
from scorer.text.encoders import harmless, to_json

Record = dict[str, Any]

ROW_KEYS = (
    *("line", "label", "input", "ok", "rules", "patterns", "fan", "fu", "limit", "points"),
    *(*SEAT_LETTERS, "error", "message"),
)
_JSON = attrgetter("_json")


class _Part:
    """Results share their parts, so each is encoded once: its fields, less those that are empty."""

    _json: str

    def __post_init__(self) -> None:
        fields = {key.rstrip("_"): value for key, value in vars(self).items() if value not in (None, ())}
        vars(self)["_json"] = to_json(fields)


@dataclass(frozen=True)
class TileSet(_Part):
    kind: str
    tiles: str
    open: bool
    wilds: tuple[str, ...] = ()
    winning: str | None = None


@dataclass(frozen=True)
class Item(_Part):
    """A pattern, or a source of fu."""

    id: str
    name: str
    value: int
    sets: tuple[str, ...] = ()
    by: str | None = None  # of a dropped pattern, what dropped it


@dataclass(frozen=True)
class Payment(_Part):
    from_: str
    to: str
    amount: Amount
    reason: str


class Amounts(Mapping[str, Amount]):
    """By seat or by player. Read-only, and unlike a `MappingProxyType` it can be hashed and pickled."""

    def __init__(self, names: Sequence[str], amounts: Iterable[Amount]) -> None:
        self._amounts = dict(zip(names, map(tidy, amounts), strict=False))
        self._json = to_json(self._amounts)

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


class Sourced:
    """Also holds what it was made from, which a report for people needs. That is no field, and is not pickled."""

    def __getstate__(self) -> Record:
        return {key: value for key, value in vars(self).items() if key != "_source"}


@dataclass(frozen=True, kw_only=True)
class Result(Sourced):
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
    read_as: str | None = None  # the notation, where the line was speech; only then is it in the JSON

    def to_json(self) -> str:
        """The JSON result, on one line."""
        return harmless(
            f'{{"ok":true,"line":{self.line},"label":{"null" if self.label is None else _quoted(self.label)},'
            f'"input":{_quoted(self.input)},"rules":"{self.rules}","reading":[{",".join(map(_JSON, self.reading))}],'
            f'"patterns":[{",".join(map(_JSON, self.patterns))}],"dropped":[{",".join(map(_JSON, self.dropped))}],'
            f'"fan":{"null" if self.fan is None else self.fan},"fu":{"null" if self.fu is None else self.fu},'
            f'"fu_items":[{",".join(map(_JSON, self.fu_items))}],'
            f'"limit":{_quoted(self.limit) if self.limit else "null"},'
            f'"points":{for_json(self.points)},"payments":[{",".join(map(_JSON, self.payments))}],'
            f'"deltas":{self.deltas._json},"assumed":[{",".join(map(_quoted, self.assumed))}],'
            f'"notes":[{",".join(map(_quoted, self.notes))}]'
            + (f',"read_as":{_quoted(self.read_as)}}}' if self.read_as else "}")
        )

    def to_dict(self) -> Record:
        """The same, as a new dictionary."""
        return dict(json.loads(self.to_json()))

    def to_row(self) -> Record:
        """One flat row, with the columns of the CSV."""
        row = {key: getattr(self, key, None) for key in ROW_KEYS}
        row["patterns"] = " ".join([f"{item.id}:{item.value}" for item in self.patterns])
        return row | {key: for_json(amount) for key, amount in (("points", self.points), *self.deltas.items())}


@dataclass(frozen=True, kw_only=True)
class Refusal:
    """A line that was not scored, where raising `error` would stop the rest."""

    ok: Literal[False]
    line: int
    label: str | None
    input: str
    error: HandError = field(compare=False)
    _error_json: str = field(repr=False)

    def to_json(self) -> str:
        return to_json(self.to_dict())

    def to_dict(self) -> Record:
        head = {"ok": False, "line": self.line, "label": self.label, "input": self.input}
        return head | {"error": json.loads(self._error_json)}

    def to_row(self) -> Record:
        row = {key: getattr(self, key, None) for key in ROW_KEYS}
        return row | {"error": self.error.code, "message": self.error.message}


def brief(outcome: Result | Refusal) -> Record:
    """The gist of an outcome, where many are listed."""
    record = outcome.to_dict()
    if outcome.ok:
        return {key: record[key] for key in ("ok", "patterns", "fan", "fu", "limit", "points")}
    return {"ok": False, "error": {key: record["error"][key] for key in ("code", "message", "column")}}
