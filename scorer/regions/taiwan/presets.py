"""The Taiwanese rule set, with its wording and its teaching."""

from collections.abc import Iterator

from scorer.model.facts import Facts
from scorer.model.hand import DEALER
from scorer.model.phrases import later
from scorer.notation.words import FAN
from scorer.regions.hongkong_taiwan.scoring import cap_forgotten
from scorer.regions.hongkong_taiwan.words import LABELS
from scorer.regions.taiwan import payments
from scorer.regions.taiwan.flow import TaiwanFlow
from scorer.regions.taiwan.scoring import Taiwan
from scorer.regions.taiwan.words import STREAK, STREAK_TAI
from scorer.rules.base import Rules, Value
from scorer.rules.region import FormLayout, Preset, Region, Slang, Wording
from scorer.rules.teaching import RARE_WINS, Chart, Slip, Teaching, glossary_in
from scorer.text.language import tr

_DEALERS_SLIPS = (
    ("dealer-tai-forgotten", later("You forgot the dealer's tai."), 0),
    ("streak-forgotten", later("You forgot the tai for the dealer's streak."), 1),
)


def _slips(rules: Rules, value: Value) -> Iterator[Slip]:
    yield from cap_forgotten(value)
    win = value.view.win
    payers = win.losers if win.discarder is None else (win.discarder,)
    for id, text, for_dealer in _DEALERS_SLIPS:
        paid = [payments.payment(payer, win.seat, value.base, for_dealer, rules.options) for payer in payers]
        yield Slip(id, text, value, transfers=paid)


def _for_dealer(value: Value) -> int:
    """Only where every payment has it."""
    return DEALER in (value.view.win.seat, value.view.win.discarder)


def _for_streak(value: Value) -> int:
    return _for_dealer(value) * value.view.facts[STREAK] * value.view.options[STREAK_TAI]


def _is_stated_rightly(stated: Facts, value: Value, alone: bool) -> bool:
    return stated[FAN] in (None, value.fan, (value.fan or 0) + _for_dealer(value) + _for_streak(value))


_WORDING = Wording(
    later("Tai"),
    worth=lambda value: tr("{tai} tai", tai=value.fan),
    stated=lambda value: [f"{value.fan}tai"],
    japanese={"tai": "台"},
)
_ROWS = [f"{tai}tai" for tai in (*range(11), 12, 16, 24)]
_DRILL_WORDS = (
    *RARE_WINS,
    (0.7, "flowers:{flowers}"),
    (0.15, "streak:{die}"),
    (0.15, "door:{other}"),
    (0, "flowers:1234f"),
    (0, "flowers:8"),
    (0, "diting"),
    (0, "tianting"),
    (0, "as:qiqiangyi"),
)
_TEACHING = Teaching(
    [
        Chart(later("A non-dealer wins; on a discard, from another non-dealer"), _ROWS),
        Chart(later("The dealer wins, with no streak"), _ROWS, "dealer"),
    ],
    _DRILL_WORDS,
    slips=_slips,
    is_stated_rightly=_is_stated_rightly,
    extras={"dealer": _for_dealer, "streak": _for_streak},
    wait_names={"边张": "edge", "中洞": "closed", "嵌张": "closed", "卡张": "closed", "单吊": "pair", "单钓": "pair"},
    how_to_answer=later("Answer with the total or the shares, and the tai if you like: `160`, `160/180`, `3tai 160`."),
    glossary=glossary_in("taiwan"),
)
_PRESET = Preset(
    "taiwan", ("Taiwanese", "台湾十六张", "台湾麻雀"), aliases="台湾 台式 台麻 台湾牌 十六张 16张 台湾16张 taiwanese tw"
)
_STREAKS = {
    f"streak:{n}": f"连{n}拉{n}, 连{said}拉{said}, 连{n}, 连{said}" for n, said in enumerate("一二三四五六七八九", 1)
}
_FORM = FormLayout("", "di per-tai length", labels=LABELS)
REGIONS = (Region([_PRESET], Taiwan, TaiwanFlow, _WORDING, _TEACHING, Slang(_STREAKS), form=_FORM),)
