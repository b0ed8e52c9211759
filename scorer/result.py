"""What `scorer.score` returns."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from types import MappingProxyType
from typing import Any


@dataclass(frozen=True)
class TileSet:
    kind: str
    tiles: str
    open: bool
    wilds: tuple[str, ...] = ()
    winning: str | None = None


@dataclass(frozen=True)
class Item:
    """A pattern, or a source of fu."""

    id: str
    name: str
    value: int
    sets: tuple[str, ...] = ()
    by: str | None = None  # of a dropped pattern, what dropped it


@dataclass(frozen=True)
class Payment:
    from_: str
    to: str
    amount: int | Decimal
    reason: str


@dataclass(frozen=True, kw_only=True)
class Result:
    """A scored hand. The fields are the keys of the JSON result."""

    ok: bool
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
    points: int | Decimal
    payments: tuple[Payment, ...]
    assumed: tuple[str, ...]
    notes: tuple[str, ...]
    _json: str = field(repr=False)

    @property
    def deltas(self) -> Mapping[str, int | Decimal]:
        return MappingProxyType(json.loads(self._json, parse_float=Decimal)["deltas"])

    def to_dict(self) -> dict[str, Any]:
        """The JSON result, as a new dictionary."""
        record: dict[str, Any] = json.loads(self._json)
        return record


def from_json(text: str) -> Result:
    fields = json.loads(text, parse_float=Decimal, object_hook=_frozen)
    del fields["deltas"]
    for name, kind in (("reading", TileSet), ("patterns", Item), ("dropped", Item), ("fu_items", Item)):
        fields[name] = tuple(kind(**entry) for entry in fields[name])
    fields["payments"] = tuple(Payment(entry.pop("from"), **entry) for entry in fields["payments"])
    return Result(**fields, _json=text)


def _frozen(entry: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in entry.items()}
