"""Harbin 哈尔滨: 112 tiles, strict requirements, and a base for each payer."""

from math import prod

from scorer.hand import Win
from scorer.notation.values import COUNT, SEATS, SWITCH
from scorer.notation.words import SELF_DRAW, Word
from scorer.readings.search import readings_of, readings_with_any_tile
from scorer.readings.shapes import Forms, Reading
from scorer.regions import chinese
from scorer.rules.base import Rules
from scorer.rules.declarations import (
    STAKE,
    START,
    Chart,
    Dropped,
    Hit,
    Option,
    Pattern,
    Preset,
    Requirement,
    Transfer,
    Value,
)
from scorer.rules.predicates import suit_count
from scorer.rules.refusals import conflict
from scorer.rules.view import View
from scorer.text.display import draw, seat_name
from scorer.text.language import later, tr
from scorer.tiles import EAST, ORPHANS, RED


def _drew_the_treasure(view: View) -> bool:
    return view.self_draw and view.win.tiles[-1:] == view.facts.get("bao")


def _mobao(view: View) -> bool:
    if view.reading is None:
        return view.names("baozhongbao")
    drawn = view.win.tiles[-1]
    waiting = view.groups[view.reading.place]
    fourth_of_a_pung = any(pung.first == drawn and pung is not waiting for pung in view.pungs)
    by_option = (view.options["red-wins"] and drawn == RED) or (view.options["big-wind"] and fourth_of_a_pung)
    return _drew_the_treasure(view) or (view.self_draw and by_option)


def _baozhongbao(view: View) -> bool:
    return _drew_the_treasure(view) and view.reading is not None and not view.reading.stand_ins


class Harbin(Rules):
    CHOW_FROM_ANYONE = True
    UNIT = later("Times")
    WORDS = (
        chinese.TREASURE,
        chinese.READY,
        Word("closed", later("the losers who had made no open meld"), "门清", SEATS, role="losers"),
        Word("undeclared", later("the winner had not declared ready"), "未上听 未报听"),
    )
    OPTIONS = (
        STAKE,
        START,
        Option("base-discarder", 4, COUNT, later("the discarder's base")),
        Option("base-closed", 4, COUNT, later("the base of a loser with no open meld"), "†"),
        Option("base-self-draw", 2, COUNT, later("everyone's base on a self-draw")),
        Option("base-other", 1, COUNT, later("anyone else's base"), "‡"),
        Option("red-wins", False, SWITCH, later("a drawn red dragon wins as mobao"), "†"),
        Option("big-wind", False, SWITCH, later("the drawn fourth tile of a pung wins as mobao"), "†"),
        Option("discarder-pays-all", False, SWITCH, later("a discarder who is not ready pays for all three"), "†"),
    )
    PATTERNS = (
        Pattern("jia", 2, ("Middle of a chow", "夹"), lambda view: view.wait == "closed"),
        Pattern("mobao", 2, ("Drew the treasure", "摸宝"), _mobao, spoken=True, implies=SELF_DRAW),
        Pattern("baozhongbao", 2, ("Treasure wins as itself", "宝中宝"), _baozhongbao, implies=SELF_DRAW),
    )
    REQUIREMENTS = (
        Requirement(later("a pung, a kong or a pair of red dragons"), lambda v: v.pungs or v.pair == 1 << RED),
        Requirement(later("a chow"), lambda v: v.chows),
        Requirement(later("a 1, a 9 or a red dragon"), lambda v: v.present & ORPHANS),
        Requirement(later("at least two suits"), lambda v: suit_count(v.present) >= 2),
        Requirement(later("an open meld"), lambda v: not v.closed),
        Requirement(later("fewer than four melds"), lambda v: len(v.win.melds) < 4, needs_tiles=False),
        Requirement(later("a ready declaration"), lambda v: "undeclared" not in v.facts, needs_tiles=False),
    )
    CHARTS = (
        Chart(
            later("When no loser is closed or ready"),
            ["as:plain", "as:jia", "as:mobao", "as:jia,mobao", "as:baozhongbao", "as:jia,baozhongbao"],
        ),
        Chart(later("When one loser is closed"), ["as:plain", "as:jia", "as:mobao", "as:jia,mobao"], "closed:N"),
    )
    DRILL_WORDS = ((0.06, "bao:{winning}"), (1, "bao:{tile}"), (0.3, "closed:{other}"), (0.2, "ready:{other}"))

    def winning_forms(self) -> Forms:
        return Forms(kinds=frozenset([*range(EAST), RED]))

    def wanted_instead(self, pattern: str, value: int) -> str:
        return chinese.wanted_of_a_doubling(value)

    def check(self, win: Win) -> None:
        if both := set(win.facts.get("ready", ())) & set(win.facts.get("closed", ())):
            raise conflict(
                tr("{seat} cannot be both ready and closed: ready needs an open meld.", seat=seat_name(min(both)))
            )
        for meld in win.others:
            if meld.is_open and meld.owner is not None and meld.owner in win.facts.get("closed", ()):
                raise conflict(tr("{seat} has an open kong, so cannot be in `closed:`.", seat=seat_name(meld.owner)))
        for treasure in win.facts.get("bao", ()):
            if sum(meld.tiles.count(treasure) for meld in chinese.everyones_melds(win)) >= 3:
                message = tr(
                    "The melds show three {tile}, so the treasure was replaced. Name the new one.",
                    tile=draw([treasure]),
                )
                raise conflict(message)

    def readings(self, win: Win) -> list[Reading]:
        as_itself = readings_of(win, self.forms)
        if win.discarder is not None or "mobao" not in self.patterns:
            return as_itself
        for value in (self.judge(win, reading) for reading in as_itself):
            if not value.unmet and any(hit.pattern.id == "baozhongbao" for hit in value.hits):
                return as_itself
        standing_in = (each for each in readings_with_any_tile(win, self.forms) if each.winning != win.tiles[-1])
        return as_itself + [reading for reading in standing_in if _mobao(self.view(win, reading))]

    def value(self, view: View, hits: list[Hit], dropped: list[Dropped]) -> Value:
        times = prod(hit.value for hit in hits)
        return Value((times,), view, hits, dropped, times)

    def _discarder(self, win: Win) -> int | None:
        """A player who had declared ready does not count as the discarder."""
        return None if win.discarder in win.facts.get("ready", ()) else win.discarder

    def _base(self, win: Win, payer: int) -> tuple[int, str]:
        bases = [
            ("base-discarder", payer == self._discarder(win), later("base {base} as the discarder")),
            ("base-closed", payer in win.facts.get("closed", ()), later("base {base} with no open meld")),
            ("base-self-draw", win.discarder is None, later("base {base} on a self-draw")),
        ]
        applying = [(self.options[option], text) for option, applies, text in bases if applies]
        base, text = max(applying, key=lambda each: each[0], default=(self.options["base-other"], later("base {base}")))
        return base, tr(text, base=base)

    def transfers(self, value: Value) -> list[Transfer]:
        win = value.view.win
        doublings = f" × {value.base}" if value.hits else ""
        shares = []
        for payer in chinese.losers(win.seat):
            base, why = self._base(win, payer)
            shares.append(chinese.staked(payer, win.seat, base * value.base, self.options, why + doublings))
        return chinese.paid_by(self._discarder(win) if self.options["discarder-pays-all"] else None, shares)

    def working(self, value: Value) -> list[str]:
        win = value.view.win
        if value.hits:
            lines = [
                tr("Doublings: {sum}", sum=chinese.product_of(value.hits)),
                tr("Each of the three pays their own base, times the doublings."),
            ]
        else:
            lines = [tr("Each of the three pays their own base.")]
        if win.discarder is not None and self._discarder(win) is None:
            lines.append(
                tr("{seat} had declared ready, so does not count as the discarder.", seat=seat_name(win.discarder))
            )
        elif win.discarder is not None and self.options["discarder-pays-all"]:
            lines.append(
                tr("{seat} discarded and is not in `ready:`, so pays all three shares.", seat=seat_name(win.discarder))
            )
        return lines

    def notes(self, value: Value) -> list[str]:
        return [tr("The winner is taken to have declared ready."), *super().notes(value)]


PRESETS = (Preset("harbin", ("Harbin", "哈尔滨"), Harbin),)
