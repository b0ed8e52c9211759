"""What the library returns for a hand's waits. The fields are the keys of the JSON, which are public: change none."""

from dataclasses import dataclass
from typing import Literal

from scorer.outcomes import outcome_of
from scorer.results import Record, Refusal, Result, Sourced, brief
from scorer.scoring.waits import Outlook
from scorer.tiles import mpsz


@dataclass(frozen=True)
class Wait:
    tile: str
    left: int
    ron: Result | Refusal
    tsumo: Result | Refusal


@dataclass(frozen=True)
class Helpful:
    """A tile that brings a hand nearer to ready."""

    tile: str
    left: int


@dataclass(frozen=True)
class Discard:
    tile: str
    shanten: int
    waits: tuple[Wait, ...]
    helpful: tuple[Helpful, ...]


@dataclass(frozen=True, kw_only=True)
class Waits(Sourced):
    """For a hand with a tile to discard, `shanten`, `waits` and `helpful` are those of the best discard."""

    ok: Literal[True]
    input: str
    rules: str
    shanten: int
    waits: tuple[Wait, ...]
    helpful: tuple[Helpful, ...]
    complete: bool
    discards: tuple[Discard, ...]
    read_as: str | None = None

    def to_dict(self) -> Record:
        head = {"ok": True, "input": self.input, "rules": self.rules} | (
            {"read_as": self.read_as} if self.read_as else {}
        )
        discards = [{"tile": each.tile, **_outlook(each)} for each in self.discards]
        return {**head, **_outlook(self), "complete": self.complete, "discards": discards}


def _outlook(of: Waits | Discard) -> Record:
    waits = [vars(wait) | {"ron": brief(wait.ron), "tsumo": brief(wait.tsumo)} for wait in of.waits]
    return {"shanten": of.shanten, "waits": waits, "helpful": [dict(vars(each)) for each in of.helpful]}


def waits_of(outlooks: list[Outlook], text: str, rules: str, complete: bool, read_as: str | None) -> Waits:
    each = [
        Discard(
            "" if outlook.discard is None else mpsz([outlook.discard]),
            outlook.shanten,
            tuple(
                Wait(mpsz([tile]), left, outcome_of(ron, text), outcome_of(tsumo, text))
                for tile, left, ron, tsumo in outlook.waits
            ),
            tuple(Helpful(mpsz([tile]), left) for tile, left in outlook.helpful),
        )
        for outlook in outlooks
    ]
    best, discards = each[0], tuple(discard for discard in each if discard.tile)
    waits = Waits(
        ok=True,
        input=text,
        rules=rules,
        shanten=best.shanten,
        waits=best.waits,
        helpful=best.helpful,
        complete=complete,
        discards=discards,
        read_as=read_as,
    )
    vars(waits)["_source"] = outlooks
    return waits


def outlooks_of(waits: Waits) -> list[Outlook]:
    outlooks: list[Outlook] = vars(waits)["_source"]
    return outlooks
