"""The Hong Kong rule set, with its game, its notes and its teaching."""

from collections.abc import Iterator

from scorer.model.hand import DEALER
from scorer.model.payments import Transfer
from scorer.model.phrases import later
from scorer.notation.words import CHIIHOU, NAMED, RENHOU, WALL_END
from scorer.regions import chinese
from scorer.regions.chinese import FOR_A_FALSE_WIN
from scorer.regions.hongkong import payments
from scorer.regions.hongkong.scoring import HongKong
from scorer.regions.hongkong.words import ANY_LAST_TILE, CAP, RENHU
from scorer.regions.hongkong_taiwan import flowers
from scorer.regions.hongkong_taiwan.flow import RoundsFlow
from scorer.regions.hongkong_taiwan.scoring import cap_forgotten
from scorer.regions.hongkong_taiwan.words import LABELS
from scorer.rules.base import Value
from scorer.rules.flow import Ladder
from scorer.rules.options import MINIMUM, STAKE
from scorer.rules.region import FormLayout, Preset, Region, Wording
from scorer.rules.steps import State
from scorer.rules.teaching import RARE_WINS, Chart, Teaching, glossary_in
from scorer.text.language import tr


class _Flow(RoundsFlow):
    EXAMPLES = (
        ("{0} 3fan from:{1}", later("a win on a discard")),
        ("{0} as:pengpeng tsumo", later("a self-draw")),
        ("also {2} 4fan from:{1}", later("another winner on the same discard")),
        ("draw", later("nobody won")),
        ("chombo {0}", later("a foul: the hand is replayed")),
    )

    def ladder(self, state: State) -> Ladder:
        return Ladder(range(self.options[CAP] + 1), "{}fan")

    def false_win(self, state: State, seat: int, other: int) -> Transfer:
        whole = payments.worth(self.options[CAP], self.options)
        return payments.share(seat, other, whole, 2, self.options, FOR_A_FALSE_WIN)


def _notes(value: Value) -> Iterator[str]:
    win, options = value.view.win, value.view.options
    if RENHOU in win.facts and win.discarder != DEALER:
        yield tr("A win before one's first draw counts only on the dealer's first discard.")
    if CHIIHOU in win.facts and RENHU not in win.facts and not value.view.names("renhu"):  # 地胡 may mean 地糊
        yield tr("This is paid as a win on the first draw. For the dealer's first discard, write `dihu`.")
    if WALL_END in win.facts and win.discarder is not None and not options[ANY_LAST_TILE]:
        yield tr("The last discard counts only with `any-last-tile:on`.")
    if NAMED in win.facts and not flowers.are_known(win) and _could_lack_flowers(value):
        yield tr("If the hand had no flowers, add `flowers:0`.")
    yield from payments.notes_on_liability(win, options)


def _could_lack_flowers(value: Value) -> bool:
    """Whether saying so would add to the fan."""
    needs = (need for hit in value.hits for need in hit.pattern.needs)
    is_silent = all("flowers" not in need.outline.counts for need in needs)
    return is_silent and "no-flowers" in value.view.in_force and value.base < value.view.options[CAP]


_DRILL_WORDS = (
    *RARE_WINS,
    (0.7, "flowers:{flowers}"),
    (0, "flowers:1234f"),
    (0, "double-kong"),
    (0, "dihu"),
    (0, "as:huahu"),
    (0, "as:baxian"),
)
_TEACHING = Teaching(
    [Chart(later("By fan"), [f"{fan}fan" for fan in range(14)])],
    _DRILL_WORDS,
    slips=lambda rules, value: cap_forgotten(value),
    how_to_answer=chinese.ANSWER_IN_FAN,
    glossary=glossary_in("hongkong"),
)
_PRESET = Preset(
    "hongkong",
    ("Hong Kong", "香港麻雀", "香港麻雀"),
    MINIMUM.being(3),
    {STAKE.name: "†"},
    aliases="香港 港式 港式麻雀 港麻 香港牌 清章 旧章 hk hong-kong hkos",
)
_DOUBLINGS = {"half": later("Half"), "banded": later("In bands")}
_FORM = FormLayout("", "stake minimum cap doubling discarder-pays-all length", labels=LABELS | _DOUBLINGS)
REGIONS = (Region([_PRESET], HongKong, _Flow, Wording(notes=_notes), _TEACHING, form=_FORM),)
