"""Guangdong tuidaohu 推倒胡: small and big hands, paid kongs, and the dealer's horses."""

from collections.abc import Mapping, Sequence
from typing import Any

from scorer.errors import HandError
from scorer.hand import DEALER, KONGS, Meld, Win
from scorer.notation.values import COUNT, TILES
from scorer.notation.words import Word
from scorer.notation.writer import write_meld
from scorer.readings.shapes import Forms
from scorer.regions import chinese
from scorer.rules import predicates as is_
from scorer.rules.base import RARE_WINS, Rules
from scorer.rules.declarations import (
    NO_CALLED_CHOW,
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
from scorer.rules.flow import Claim, Flow, NoWin, State, Step
from scorer.rules.patterns import only_highest
from scorer.rules.refusals import conflict
from scorer.rules.view import View
from scorer.text.display import draw, seat_name, seat_word
from scorer.text.language import later, tr
from scorer.tiles import EAST, RED, WHITE

MOST_HORSES = 4
HORSES = Word("horses", later("the dealer's horses"), "买马 马", TILES, role="visible tiles")
_SHARE_AGAIN = later("{tile} rides on {seat}: a share again")
_KONG_AGAIN = later("{tile} rides on {seat}: a kong again")


def _seat_ridden(horse: int) -> int:
    return horse % 9 % 4 if horse < EAST else horse - EAST if horse < WHITE else RED - horse


def _big(id: str, english: str, hanzi: str, holds: is_.Test) -> Pattern:
    return Pattern(id, 4, (english, hanzi), holds, source="†")


def _liable(win: Win) -> int | None:
    kong = chinese.kong_behind_rinshan(win)
    return win.discarder if kong is None else win.melds[kong].feeder


def _check_kongs_and_horses(melds: Sequence[Meld], facts: Mapping[str, Any]) -> None:
    if len(facts.get("horses", ())) > MOST_HORSES:
        raise conflict(tr("The dealer has at most four horses."))
    for meld in melds:
        if meld.kind == "kong" and meld.feeder is None:
            message = tr(
                "The feeder pays for {meld}. Name them with @, as in [1111p@{who}].",
                meld=write_meld(meld, draw),
                who=seat_word(2),
            )
            raise HandError("missing", message)


def _with_horses(transfers: list[Transfer], facts: Mapping[str, Any]) -> list[Transfer]:
    ridden = []
    for horse in facts.get("horses", ()):
        seat = _seat_ridden(horse)
        for transfer in transfers:
            payer = DEALER if transfer.payer == seat else transfer.payer
            payee = DEALER if transfer.payee == seat else transfer.payee
            if seat in (transfer.payer, transfer.payee) and payer != payee:
                text = _KONG_AGAIN if transfer.reason == "kong" else _SHARE_AGAIN
                why = tr(text, tile=draw([horse]), seat=seat_name(seat))
                ridden.append(Transfer(payer, payee, transfer.amount, "horse", why))
    return transfers + ridden


def _counting_horses(step: Step, stays: int, facts: Mapping[str, Any]) -> Step:
    numbers = {"due": min(1 + stays, MOST_HORSES), "count": len(facts.get("horses", ()))}
    message = tr("Horses due to the dealer: {due}. Listed in `horses:`: {count}.", **numbers)
    if numbers["count"] > numbers["due"]:
        raise conflict(message)
    return step._replace(notes=(message,)) if numbers["count"] < numbers["due"] else step


class _HorseFlow(Flow):
    NO_WIN_FACTS = frozenset(["horses"])
    EXAMPLES = (
        ("{0} as:xiaohu horses:3m", later("a self-draw, and the dealer's horse")),
        ("{0} as:qidui chankan from:{1}", later("a robbed kong")),
        ("draw {1}:(1111p)", later("nobody won, but a kong is paid")),
    )

    def won(self, state: State, claims: Sequence[Claim], paid: Sequence[list[Transfer]]) -> Step:
        return _counting_horses(super().won(state, claims, paid), state.stays, claims[0].facts)

    def not_won(self, state: State, ending: NoWin) -> Step:
        step = super().not_won(state, ending)
        return _counting_horses(step, state.stays, ending.facts)


class Tuidaohu(Rules):
    FLOW = _HorseFlow
    ASSUMES_SELF_DRAW = True
    PAYS_KONGS = True
    UNIT = later("Value")
    WORDS = (chinese.WILD, HORSES)
    OPTIONS = (
        STAKE,
        START,
        Option("kong-fed", 3, COUNT, later("what the feeder pays for a kong made from a discard")),
        Option("kong-added", 1, COUNT, later("what each other player pays for an added kong")),
        Option("kong-concealed", 2, COUNT, later("what each other player pays for a concealed kong")),
    )
    PATTERNS = (
        Pattern("xiaohu", 2, ("Small hand", "小胡"), lambda v: True, spoken=True),
        _big("qingyise", "Full flush", "清一色", is_.full_flush),
        _big("ziyise", "All honours", "字一色", is_.all_honours),
        _big("qidui", "Seven pairs", "七对", is_.has_form("seven-pairs")),
        _big("sianke", "Four concealed pungs", "四暗刻", is_.four_concealed_pungs),
        _big("shibaluohan", "Four kongs", "十八罗汉", is_.four_kongs),
        _big("dasanyuan", "Big three dragons", "大三元", is_.big_three_dragons),
        _big("dasixi", "Big four winds", "大四喜", is_.big_four_winds),
        _big("xiaosixi", "Little four winds", "小四喜", is_.little_four_winds),
        _big("shisanyao", "Thirteen orphans", "十三幺", is_.has_form("orphans")),
    )
    REQUIREMENTS = (
        NO_CALLED_CHOW,
        Requirement(later("a self-draw or a robbed kong"), lambda v: v.self_draw or "chankan" in v.facts, False),
    )
    CHARTS = (Chart(later("By pattern"), [f"as:{pattern.id}" for pattern in PATTERNS]),)
    DRILL_WORDS = (*RARE_WINS, (0.5, "horses:{tile}"))

    def winning_forms(self) -> Forms:
        return Forms(seven_pairs="qidui" in self.patterns, four_alike=True, orphans="shisanyao" in self.patterns)

    def check(self, win: Win) -> None:
        _check_kongs_and_horses(win.melds + win.others, win.facts)

    def select(self, held: list[Hit]) -> tuple[list[Hit], list[Dropped]]:
        return only_highest(held)

    def value(self, view: View, hits: list[Hit], dropped: list[Dropped]) -> Value:
        share = sum(hit.value for hit in hits)
        order = [list(self.patterns).index(hit.pattern.id) for hit in hits]
        return Value((share, *order), view, hits, dropped, share)

    def shortfall(self, value: Value) -> HandError | None:
        return None if value.hits else chinese.nothing_counts()

    def _kongs(self, melds: Sequence[Meld]) -> list[Transfer]:
        paid = []
        for meld in melds:
            if meld.kind in KONGS and meld.owner is not None:
                option = {"kong": "kong-fed", "added-kong": "kong-added"}.get(meld.kind, "kong-concealed")
                payers = [payer for payer in chinese.losers(meld.owner) if meld.kind != "kong" or payer == meld.feeder]
                paid += chinese.for_meld(meld, payers, self.options[option], self.options)
        return paid

    def transfers(self, value: Value) -> list[Transfer]:
        win = value.view.win
        shares = (chinese.staked(payer, win.seat, value.base, self.options) for payer in chinese.losers(win.seat))
        return _with_horses(
            chinese.paid_by(_liable(win), shares) + self._kongs(chinese.everyones_melds(win)), win.facts
        )

    def side_transfers(self, melds: Sequence[Meld], facts: Mapping[str, Any]) -> list[Transfer]:
        _check_kongs_and_horses(melds, facts)
        return _with_horses(self._kongs(melds), facts)

    def working(self, value: Value) -> list[str]:
        win = value.view.win
        lines = [tr("Each share is {sum}", sum=value.base)]
        if (liable := _liable(win)) is None:
            return lines
        if win.discarder is None:
            why = tr(
                "{seat} fed the kong before the replacement tile, and pays all three shares.", seat=seat_name(liable)
            )
        else:
            why = tr("{seat} was robbed, and pays all three shares.", seat=seat_name(liable))
        return [*lines, why]


PRESETS = (Preset("tuidaohu", ("Guangdong tuidaohu", "推倒胡"), Tuidaohu),)
