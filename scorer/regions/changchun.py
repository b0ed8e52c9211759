"""Changchun 长春, by the Mahjong International League's 2024 rules: fan for each payer, kongs and eggs."""

from collections.abc import Mapping, Sequence
from typing import Any

from scorer.hand import DEALER, KONGS, Hand, Meld, Win
from scorer.notation.values import COUNT, SWITCH, TILES
from scorer.notation.words import SELF_DRAW, Word
from scorer.readings.search import readings_of, readings_with_any_tile
from scorer.readings.shapes import PAIRS, Forms, Reading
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
from scorer.rules.predicates import has_form, said, suit_count
from scorer.rules.refusals import bad_meld
from scorer.rules.view import View
from scorer.text.display import seat_name
from scorer.text.language import later, tr
from scorer.tiles import BY_NAME, DRAGONS, ORPHANS, WINDS, mask, named, ranks

_BIRD = BY_NAME["1s"]  # stands for any tile of an egg
_EGG_FAMILIES = (ranks("1"), ranks("9"), WINDS, DRAGONS)
_DOUBLE_KONGS = named("1p 1s") | DRAGONS
_PAIRS_258 = ranks("258")
_CHART_ROWS = [f"as:{ids}" for ids in ("plain", "jia", "piao", "qidui", "haohua-qidui", "duibao,qidui")]


def _eggs(view: View) -> int:
    return sum(meld.kind == "egg" for meld in view.win.melds)


def _jia(view: View) -> bool:
    if view.wait in ("edge", "closed", "pair"):
        return True
    others = (View(view.win, reading, view.rules) for reading in readings_with_any_tile(view.win, view.rules.forms))
    legal = (other for other in others if all(need.met(other) for need in view.rules.REQUIREMENTS))
    return len({other.reading.winning for other in legal if other.reading}) == 1


def _haohua(view: View) -> bool:
    return (
        view.form == "seven-pairs" and view.reading is not None and view.groups.count(PAIRS[view.reading.winning]) == 2
    )


def _drew_the_treasure(win: Win) -> bool:
    return win.discarder is None and win.tiles[-1:] == win.facts.get("bao")


def _chow_leaves_tiles(view: View) -> bool:
    melds = view.win.melds
    return sum(meld.is_open for meld in melds) < 4 or all(meld.kind != "chow" for meld in melds)


class Changchun(Rules):
    PAYS_KONGS = True
    WORDS = (
        chinese.TREASURE,
        chinese.READY,
        Word("duibao", later("the treasure indicator is the winning tile"), "对宝", implies=SELF_DRAW),
        Word("egg", later("an egg, written among the melds"), "蛋", value=TILES._replace(example="567z")),
    )
    OPTIONS = (
        STAKE,
        START,
        Option("cap", 64, COUNT, later("the most that one share can be")),
        Option("kong-open", 1, COUNT, later("what each other player pays for an open or added kong")),
        Option("kong-concealed", 2, COUNT, later("what each other player pays for a concealed kong")),
        Option("egg-laid", 1, COUNT, later("what each other player pays for an egg"), "†"),
        Option("egg-extra", 1, COUNT, later("what each other player pays for each tile of an egg past three")),
        Option("pair-258", False, SWITCH, later("the pair must be of 2s, 5s or 8s")),
        Option("self-draw-only", False, SWITCH, later("nobody may win on a discard")),
    )
    PATTERNS = (
        Pattern("menqing", 1, ("No open meld", "门清"), lambda v: v.closed),
        Pattern("jia", 1, ("Narrow wait", "夹"), _jia),
        Pattern("piao", 2, ("All pungs", "飘和"), lambda v: len(v.pungs) + _eggs(v) == 4, "jia"),
        Pattern("qidui", 3, ("Seven pairs", "七对"), has_form("seven-pairs"), "menqing jia"),
        Pattern("haohua-qidui", 4, ("Luxury seven pairs", "豪华七对"), _haohua, "qidui menqing jia"),
        Pattern("mobao", 1, ("Drew the treasure", "摸宝"), lambda v: _drew_the_treasure(v.win), implies=SELF_DRAW),
        Pattern(
            "duibao", 2, ("Treasure indicator wins", "对宝"), said("duibao"), "mobao", spoken=True, implies=SELF_DRAW
        ),
    )
    REQUIREMENTS = (
        Requirement(later("all three suits"), lambda v: suit_count(v.present) == 3),
        Requirement(later("a terminal or an honour"), lambda v: v.present & ORPHANS),
        Requirement(
            later("a pung, a kong, an egg, a dragon pair or seven pairs"),
            lambda v: v.pungs or _eggs(v) or v.pair & DRAGONS or v.form == "seven-pairs",
        ),
        Requirement(later("fewer than four open melds, if one is a chow"), _chow_leaves_tiles, needs_tiles=False),
        Requirement(
            later("a pair of 2s, 5s or 8s, with `pair-258:on`"),
            lambda v: not v.options["pair-258"] or v.form != "sets" or v.pair & _PAIRS_258,
        ),
        Requirement(
            later("a self-draw, with `self-draw-only:on`"),
            lambda v: v.self_draw or not v.options["self-draw-only"],
            False,
        ),
    )
    CHARTS = (Chart(later("A non-dealer wins"), _CHART_ROWS), Chart(later("The dealer wins"), _CHART_ROWS, "dealer"))
    DRILL_WORDS = ((0.06, "bao:{winning}"), (0.02, "duibao"), (0.4, "ready:{other}"))

    def winning_forms(self) -> Forms:
        return Forms(seven_pairs="qidui" in self.patterns, four_alike=True)

    def check_tiles(self, hand: Hand, facts: Mapping[str, Any]) -> None:
        for egg in (meld for meld in hand.melds if meld.kind == "egg"):
            kinds = mask(egg.tiles) & ~(1 << _BIRD)
            in_one_family = any(not kinds & ~family for family in _EGG_FAMILIES)
            if not in_one_family or kinds.bit_count() + egg.tiles.count(_BIRD) < 3:
                raise bad_meld(
                    egg, tr("An egg starts with three different 1s, 9s, winds or dragons. 1s stands for any.")
                )

    def readings(self, win: Win) -> list[Reading]:
        as_itself = readings_of(win, self.forms)
        if not _drew_the_treasure(win) or "duibao" in win.facts or "mobao" not in self.patterns:
            return as_itself
        return as_itself + [each for each in readings_with_any_tile(win, self.forms) if each.winning != win.tiles[-1]]

    def _payer_fan(self, win: Win, payer: int) -> list[str]:
        """Why this payer's share has more fan than the hand's own, one reason for each."""
        reasons = [
            (win.discarder is None, later("self-draw")),
            (payer == win.discarder, later("discarder")),
            (DEALER in (payer, win.seat), later("dealer")),
        ]
        return [reason for applies, reason in reasons if applies]

    def value(self, view: View, hits: list[Hit], dropped: list[Dropped]) -> Value:
        fan = sum(hit.value for hit in hits)
        most = max(len(self._payer_fan(view.win, payer)) for payer in chinese.losers(view.win.seat))
        return Value((fan,), view, hits, dropped, fan, limit="cap" if 2 ** (fan + most) > self.options["cap"] else None)

    def _liable(self, win: Win) -> int | None:
        return None if win.discarder in win.facts.get("ready", ()) else win.discarder

    def transfers(self, value: Value) -> list[Transfer]:
        win = value.view.win
        shares = []
        for payer in chinese.losers(win.seat):
            reasons = self._payer_fan(win, payer)
            full = 2 ** (value.base + len(reasons))
            fan = " + ".join([str(value.base), *(f"1 {tr(reason)}" for reason in reasons)])
            why = f"2^({fan})" if reasons else f"2^{fan}"
            if full > self.options["cap"]:
                why = tr("{sum}, cut to the cap of {cap}", sum=why, cap=self.options["cap"])
            shares.append(chinese.staked(payer, win.seat, min(full, self.options["cap"]), self.options, why))
        return chinese.paid_by(self._liable(win), shares) + self.side_transfers(chinese.everyones_melds(win), win.facts)

    def side_transfers(self, melds: Sequence[Meld], facts: Mapping[str, Any]) -> list[Transfer]:
        paid = []
        for meld in melds:
            working = ""
            if meld.kind == "egg":
                each = self.options["egg-laid"]
                if extra := self.options["egg-extra"] * (len(meld.tiles) - 3):
                    working = tr("{each} + {extra} for tiles past three", each=each, extra=extra)
                    each += extra
            elif meld.kind in KONGS:
                each = self.options["kong-open" if meld.is_open else "kong-concealed"]
                if _DOUBLE_KONGS >> meld.tiles[0] & 1:
                    working = tr("{each} × 2 for 1p, 1s or a dragon", each=each)
                    each *= 2
            else:
                continue
            assert meld.owner is not None
            paid += chinese.for_meld(meld, chinese.losers(meld.owner), each, self.options, working)
        return paid

    def working(self, value: Value) -> list[str]:
        lines = [
            tr("The patterns make {fan} fan. Each share is 2^fan, with the payer's own fan added.", fan=value.base)
        ]
        if (liable := self._liable(value.view.win)) is not None:
            lines.append(
                tr("{seat} discarded and is not in `ready:`, so pays all three shares.", seat=seat_name(liable))
            )
        return lines

    def notes(self, value: Value) -> list[str]:
        win = value.view.win
        notes = super().notes(value)
        if "duibao" in win.facts and "bao" in win.facts and win.tiles and not _drew_the_treasure(win):
            notes.append(tr("`duibao` is counted as said, though `bao:` does not name the winning tile."))
        return notes


PRESETS = (Preset("changchun", ("Changchun", "长春"), Changchun),)
