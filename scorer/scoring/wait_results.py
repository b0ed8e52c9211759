"""What the library returns for a hand's waits. The fields are the keys of the JSON, which are public: change none."""

from dataclasses import dataclass
from typing import Literal

from scorer.model.amounts import Amount, for_json
from scorer.model.hand import Hand
from scorer.model.results import Record, Refusal, Result, Sourced, brief
from scorer.model.tiles import mpsz
from scorer.rules.ruleset import RuleSet
from scorer.scoring.outcomes import outcome_of
from scorer.scoring.waits import Outlook, is_complete, most_valuable, widest
from scorer.scoring.waits import outlooks as find_outlooks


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
    left: int = 0  # the copies of what would win, or else of what would help
    mean_points: Amount | None = None  # of its wins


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
    partial: bool = False
    widest: tuple[str, ...] = ()  # discards, several in a tie
    most_valuable: tuple[str, ...] = ()

    def to_dict(self) -> Record:
        head = {"ok": True, "input": self.input, "rules": self.rules} | (
            {"read_as": self.read_as} if self.read_as else {}
        )
        discards = [
            {
                "tile": each.tile,
                **_outlook(each),
                "left": each.left,
                "mean_points": each.mean_points and for_json(each.mean_points),
            }
            for each in self.discards
        ]
        advice = {"partial": self.partial, "widest": list(self.widest), "most_valuable": list(self.most_valuable)}
        return {**head, **_outlook(self), "complete": self.complete, "discards": discards, **advice}


def _outlook(of: Waits | Discard) -> Record:
    waits = [vars(wait) | {"ron": brief(wait.ron), "tsumo": brief(wait.tsumo)} for wait in of.waits]
    return {"shanten": of.shanten, "waits": waits, "helpful": [dict(vars(each)) for each in of.helpful]}


def waits_of(rules: RuleSet, hand: Hand, text: str) -> Waits:
    outlooks = find_outlooks(rules, hand._replace(read_as=None))
    each = [
        Discard(
            "" if outlook.discard is None else mpsz([outlook.discard]),
            outlook.shanten,
            tuple(
                Wait(mpsz([tile]), left, outcome_of(ron, text), outcome_of(tsumo, text))
                for tile, left, ron, tsumo in outlook.waits
            ),
            tuple(Helpful(mpsz([tile]), left) for tile, left in outlook.helpful),
            outlook.live_tiles,
            outlook.mean_points,
        )
        for outlook in outlooks
    ]
    best, discards = each[0], tuple(discard for discard in each if discard.tile)
    waits = Waits(
        ok=True,
        input=text,
        rules=rules.name,
        shanten=best.shanten,
        waits=best.waits,
        helpful=best.helpful,
        complete=is_complete(rules, hand),
        discards=discards,
        read_as=hand.read_as,
        partial=outlooks[0].is_part,
        widest=_tiles(widest(outlooks)),
        most_valuable=_tiles(most_valuable(outlooks)),
    )
    vars(waits)["_source"] = outlooks
    return waits


def _tiles(outlooks: list[Outlook]) -> tuple[str, ...]:
    return tuple(mpsz([each.discard]) for each in outlooks if each.discard is not None)


def outlooks_of(waits: Waits) -> list[Outlook]:
    outlooks: list[Outlook] = vars(waits)["_source"]
    return outlooks
