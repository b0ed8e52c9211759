"""Results whose JSON is their fields."""

from dataclasses import dataclass, fields
from decimal import Decimal

from scorer.model.amounts import for_json
from scorer.model.results import Amounts, Record, Refusal, Result, brief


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
