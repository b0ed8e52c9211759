"""Harbin 哈尔滨: 112 tiles, strict requirements, and a base for each payer."""

from dataclasses import replace
from math import prod

from scorer.model.hand import Win
from scorer.model.payments import Settlement
from scorer.model.phrases import Phrase, later
from scorer.model.tiles import EAST, ORPHANS, RED
from scorer.notation.values import COUNT, SEATS, SWITCH
from scorer.notation.words import SELF_DRAW, Flag, Word
from scorer.readings.search import readings_of, readings_with_any_tile
from scorer.readings.shapes import Forms, Reading
from scorer.regions import catalogue as common
from scorer.regions import chinese
from scorer.regions.chinese import READY, TREASURE, drew_the_treasure, no_treasure, table_options
from scorer.rules.base import Rules, Value, conflict
from scorer.rules.needs import Lack, Need, View, suit_count, waiting
from scorer.rules.options import Option
from scorer.rules.patterns import Dropped, Hit, Pattern, Requirement
from scorer.rules.region import Chart, FormLayout, Preset, Region, Teaching, Wording
from scorer.text.display import draw, seat_name
from scorer.text.language import phrase, tr

CLOSED = Word[tuple[int, ...]]("closed", later("the losers who had made no open meld"), "门清", SEATS, (), "losers")
UNDECLARED = Flag("undeclared", later("the winner had not declared ready"), "未上听 未报听")
BASE_DISCARDER = Option("base-discarder", 4, COUNT, later("the discarder's base"))
BASE_CLOSED = Option("base-closed", 4, COUNT, later("the base of a loser with no open meld"), "†")
BASE_SELF_DRAW = Option("base-self-draw", 2, COUNT, later("everyone's base on a self-draw"))
BASE_OTHER = Option("base-other", 1, COUNT, later("anyone else's base"), "‡")
RED_WINS = Option("red-wins", False, SWITCH, later("a drawn red dragon wins as mobao"), "†")
BIG_WIND = Option("big-wind", False, SWITCH, later("the drawn fourth tile of a pung wins as mobao"), "†")
PAYS_ALL = Option("discarder-pays-all", False, SWITCH, later("a discarder who is not ready pays for all three"), "†")
_WAS_READY = later("{seat} had declared ready, so does not count as the discarder.")


def _mobao(view: View) -> bool:
    if view.reading is None:
        return view.names("baozhongbao")
    drawn = view.win.tiles[-1]
    waiting = view.groups[view.reading.place]
    fourth_of_a_pung = any(pung.first == drawn and pung is not waiting for pung in view.pungs)
    by_option = (view.options[RED_WINS] and drawn == RED) or (view.options[BIG_WIND] and fourth_of_a_pung)
    return drew_the_treasure(view.win) or (view.self_draw and by_option)


def _not_as_itself(view: View) -> Lack:
    if not drew_the_treasure(view.win):
        return no_treasure(view)
    assert view.reading
    treasure, tile = draw(view.facts[TREASURE]), draw([view.reading.winning])
    return Lack(tr("The treasure, {treasure}, only stands in for {tile}", treasure=treasure, tile=tile))


_MIDDLE = waiting("closed", later("a wait between two tiles, as 4 and 6 wait for 5"))
_AS_ITSELF = Need(
    later("a self-drawn treasure tile that completes the hand as itself"),
    lambda view: drew_the_treasure(view.win) and view.reading is not None and not view.reading.stand_ins,
    lack=_not_as_itself,
)


class Harbin(Rules):
    CHOW_FROM_ANYONE = True
    MULTIPLIERS = ("jia", "mobao", "baozhongbao")
    FORMS = Forms(kinds=frozenset([*range(EAST), RED]))
    WORDS = (TREASURE, READY, CLOSED, UNDECLARED)
    OPTIONS = table_options(BASE_DISCARDER, BASE_CLOSED, BASE_SELF_DRAW, BASE_OTHER, RED_WINS, BIG_WIND, PAYS_ALL)
    # fmt: off
    PATTERNS = common.table("usual", [
        Pattern("jia", 2, ("Middle of a chow", "夹", "夾"), [_MIDDLE],
            later("Win on the middle tile of a run, as 4 and 6 wait for 5."), ["[123m] 555p789s46s99p+5s"]),
        common.TREASURE_DRAWN.worth(2, needs=[replace(chinese.TREASURE_DRAWN, test=_mobao)], spoken=True),
        Pattern("baozhongbao", 2, ("Treasure wins as itself", "宝中宝", "宝中宝"), [_AS_ITSELF],
            later("Draw the treasure tile when it is also the very tile that you were waiting for."),
            ["[123m] 555p789s45s99p+3s tsumo bao:3s"], implies=SELF_DRAW),
    ])
    # fmt: on
    REQUIREMENTS = (
        Requirement(later("a pung, a kong or a pair of red dragons"), lambda v: v.pungs or v.pair == 1 << RED),
        Requirement(later("a chow"), lambda v: v.chows),
        Requirement(later("a 1, a 9 or a red dragon"), lambda v: v.present & ORPHANS),
        Requirement(later("at least two suits"), lambda v: suit_count(v.present) >= 2),
        Requirement(later("an open meld"), lambda v: not v.closed),
        Requirement(later("fewer than four melds"), lambda v: len(v.win.melds) < v.forms.sets, needs_tiles=False),
        Requirement(later("a ready declaration"), lambda v: UNDECLARED not in v.facts, needs_tiles=False),
    )

    def check(self, win: Win) -> None:
        if both := set(win.facts[READY]) & set(win.facts[CLOSED]):
            seat = seat_name(min(both))
            raise conflict(tr("{seat} cannot be both ready and closed: ready needs an open meld.", seat=seat))
        for meld in win.others:
            if meld.is_open and meld.owner is not None and meld.owner in win.facts[CLOSED]:
                raise conflict(tr("{seat} has an open kong, so cannot be in `closed:`.", seat=seat_name(meld.owner)))
        for treasure in win.facts[TREASURE]:
            if sum(meld.tiles.count(treasure) for meld in chinese.everyones_melds(win)) >= 3:
                message = later("The melds show three {tile}, so the treasure was replaced. Name the new one.")
                raise conflict(tr(message, tile=draw([treasure])))

    def readings(self, win: Win) -> list[Reading]:
        as_itself = readings_of(win, self.forms)
        if win.discarder is not None or "mobao" not in self.patterns:
            return as_itself
        for value in (self.judge(win, reading) for reading in as_itself):
            if not value.unmet and any(hit.pattern.id == "baozhongbao" for hit in value.hits):
                return as_itself
        standing_in = (each for each in readings_with_any_tile(win, self.forms) if each.winning != win.tiles[-1])
        return as_itself + [reading for reading in standing_in if _mobao(View(win, reading, self.setup))]

    def value(self, view: View, hits: list[Hit], dropped: list[Dropped]) -> Value:
        times = prod(hit.value for hit in hits)
        return Value((times,), view, hits, dropped, times)

    def _base(self, win: Win, payer: int, discarder: int | None) -> tuple[int, str]:
        bases = [
            (BASE_DISCARDER, payer == discarder, later("base {base} as the discarder")),
            (BASE_CLOSED, payer in win.facts[CLOSED], later("base {base} with no open meld")),
            (BASE_SELF_DRAW, win.discarder is None, later("base {base} on a self-draw")),
        ]
        applying = [(self.options[option], text) for option, applies, text in bases if applies]
        return max(applying, key=lambda each: each[0], default=(self.options[BASE_OTHER], later("base {base}")))

    def pay(self, value: Value) -> Settlement:
        win, discarder, liable = value.view.win, value.view.win.discarder, None
        working = [phrase("Each of the others pays their own base.")]
        if value.hits:
            doublings = phrase("Doublings: {sum}", sum=Phrase(chinese.product_of, value.hits))
            working = [doublings, phrase("Each of the others pays their own base, times the doublings.")]
        if discarder is not None and discarder in win.facts[READY]:
            working.append(chinese.about(discarder, _WAS_READY))
            discarder = None
        elif self.options[PAYS_ALL]:
            liable = discarder
        shares = []
        for payer in win.losers:
            base, text = self._base(win, payer, discarder)
            why = Phrase(("{} × {}" if value.hits else "{}").format, phrase(text, base=base), value.base)
            shares.append(chinese.repriced(payer, win, base * value.base, win.discarder is None, self.options, why))
        return chinese.settled(shares, working, liable, chinese.NOT_READY)


_ROWS = ["as:plain", "as:jia", "as:mobao", "as:jia,mobao"]
_TEACHING = Teaching(
    (
        Chart(later("When no loser is closed or ready"), [*_ROWS, "as:baozhongbao", "as:jia,baozhongbao"]),
        Chart(later("When one loser is closed"), _ROWS, "closed:N"),
    ),
    ((0.06, "bao:{winning}"), (1, "bao:{tile}"), (0.3, "closed:{other}"), (0.2, "ready:{other}")),
)
_WORDING = Wording(later("Times"), lambda _: [tr("The winner is taken to have declared ready.")])
_SAYINGS = {
    "as:baozhongbao": "宝上宝, 宝里宝, treasure in treasure",
    "closed": "没开, 没开过, 门关着, 闭门, 闷着, 关着门, unopened",
}
_SLANG = chinese.treasure_slang(_SAYINGS)
_FORM = FormLayout("bao ready closed undeclared", "stake", for_tiles="bao")
_PRESET = Preset("harbin", ("Harbin", "哈尔滨", "ハルビン麻雀"))
REGIONS = (Region([_PRESET], Harbin, wording=_WORDING, teaching=_TEACHING, slang=_SLANG, form=_FORM),)
