"""Chinese Official (MCR) 国标麻将: a game of sixteen hands, the presets, and what they tell a reader."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from scorer.model.amounts import Amount, to_cents
from scorer.model.payments import Transfer
from scorer.model.phrases import later
from scorer.notation.words import CHANKAN
from scorer.regions import chinese
from scorer.regions.mcr import scoring as mcr
from scorer.regions.mcr.fans import CONCEALED_KONGS, FOURTH_TILE, MIXED_KONGS, winning_copies
from scorer.regions.mcr.scoring import CHANGE_SEATS
from scorer.rules.base import Rules, Value
from scorer.rules.flow import Claim, Event, Ladder, PlainFlow, State, Step, usual_lines
from scorer.rules.lines import DRAW, FALSE_WIN
from scorer.rules.options import MINIMUM, START, staked
from scorer.rules.region import RARE_WINS, FormLayout, Preset, Region, Slang, Slip, Wording
from scorer.text.language import tr

_HANDS = 16
_MOST_FAN = 332
_CHAIRS_BY_ROUND = ((0, 1, 2, 3), (1, 0, 3, 2), (2, 3, 1, 0), (3, 2, 0, 1))  # ABCD, BADC, CDBA, DCAB
_TABLE_POINTS = (4, 2, 1, 0)


class FanFlow(PlainFlow):
    """What MCR and its kin share."""

    FALSE_WIN_LINE = FALSE_WIN._replace(aliases=f"{FALSE_WIN.aliases} 错和 錯和")
    EXAMPLES = usual_lines("8fan", "8fan")
    LADDER = Ladder(range(1, _MOST_FAN + 1), "{}fan")


class SixteenHands(FanFlow):
    GAME_OPTIONS = (START, CHANGE_SEATS)

    def length(self) -> int:
        return _HANDS

    def moved_to(self, state: State, passes: int) -> State:
        changes = self.options[CHANGE_SEATS] and passes < _HANDS
        chairs = _CHAIRS_BY_ROUND[passes // self.players] if changes else state.chairs
        return replace(super().moved_to(state, passes), chairs=chairs, finished=passes == _HANDS)

    def moved_on(self, state: State, winners: Sequence[int]) -> State:
        return self.moved_to(state, state.passes + 1)

    def won(self, state: State, claims: Sequence[Claim], paid: Sequence[Sequence[Transfer]]) -> Step[State]:
        return self._noting_seats(state, super().won(state, claims, paid))

    def step(self, state: State, event: Event) -> Step[State]:
        step = super().step(state, event)
        return self._noting_seats(state, step) if event.kind is DRAW else step

    def _noting_seats(self, before: State, step: Step[State]) -> Step[State]:
        if before.passes != self.players or self.options[CHANGE_SEATS]:
            return step
        note = tr("Seats are as in the first round. If you changed them, put `change-seats:on` on the `game` line.")
        return step._replace(notes=(*step.notes, note))

    def table_points(self, state: State) -> list[Amount]:
        places = self.places(state)
        shared = (_TABLE_POINTS[place : place + places.count(place)] for place in places)
        return [to_cents(Decimal(sum(points)) / len(points)) for points in shared]


def _notes(value: Value) -> Iterator[str]:
    for word in (CHANKAN, FOURTH_TILE):
        if word in value.view.facts and winning_copies(value.view, melded=False) > 1:
            yield tr("`{word}` earns nothing: the reading has a second copy of the winning tile.", word=word)


def _slips(rules: Rules, value: Value) -> Iterator[Slip]:
    win, base = value.view.win, rules.options[mcr.BASE_POINTS]
    owed = {seat: value.base if win.discarder in (None, seat) else 0 for seat in win.losers}
    forgotten = [staked(seat, win.seat, fan, rules.options) for seat, fan in owed.items() if fan]
    text = later("You left out the {what} points that every loser pays beside the fan.")
    yield Slip("base-forgotten", text, value, str(base), forgotten)
    if win.discarder is not None:
        by_all = [staked(seat, win.seat, value.base + base, rules.options) for seat in owed]
        text = later("You made everyone pay the fan. On a discard, only the discarder does.")
        yield Slip("all-pay-fan", text, value, transfers=by_all)


WORDING = Wording(notes=_notes)
_CHART = chinese.by_fan((8, 9, 10, 11, 12, 14, 16, 20, 24, 32, 48, 64, 88))
TEACHING = chinese.teaching_fan([_CHART], (*RARE_WINS, (0.5, "flowers:{flowers}"), (0.03, "fourth-tile")))
TEACHING = TEACHING._replace(declarations=(FOURTH_TILE,), calls_fan_points=True)
_WMO = mcr.CONCEALED_SELF_DRAW.being(True) | CONCEALED_KONGS.being(8) | MIXED_KONGS.being(6)
_WMO |= mcr.GREEN_HALF_FLUSH.being(True) | mcr.DOUBLE_PUNG.being(True) | mcr.GATES_PUNG.being(False)
_PRESETS = (
    Preset("mcr", ("Chinese Official", "国标麻将", "中国麻雀"), MINIMUM.being(8)),
    Preset("mcr-wmo", ("Chinese Official, WMO", "世界麻将组织规则", "中国麻雀（WMO）"), MINIMUM.being(8) | _WMO),
)
_SAYINGS = {
    "fan": "points, point",
    "as:two-dragon-pungs": "两个箭刻, 两副箭刻",
    "as:two-melded-kongs": "两个明杠",
    "as:two-concealed-kongs": "两个暗杠",
    "as:two-concealed-pungs": "两个暗刻, 两暗刻",
    "as:three-concealed-pungs": "三个暗刻",
}
SLANG = Slang(_SAYINGS, on_self_draw={"concealed-hand": "fully-concealed-hand"}, sums=("flowers",))
_FORM = FormLayout("", "change-seats minimum")
REGIONS = (Region(_PRESETS, mcr.Mcr, SixteenHands, WORDING, TEACHING._replace(slips=_slips), SLANG, form=_FORM),)
