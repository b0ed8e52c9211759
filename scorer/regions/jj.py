"""JJ 大众麻将: MCR with twenty more fans, shares for those who fed melds, and a limit set by chips."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from itertools import combinations

from scorer.amounts import Amount, shown, to_cents
from scorer.errors import HandError
from scorer.hand import Facts, Win
from scorer.notation.values import SEATS, Kind, amount_or_zero, items
from scorer.notation.words import CHIIHOU, FIRST_TURN_WINS, LATER_TURN, RENHOU, TENHOU, Word
from scorer.notation.writer import write_meld
from scorer.regions import chinese
from scorer.regions.mcr.fans import SECTIONS, WAITS, Sections, fan
from scorer.regions.mcr.links import number_pungs, outline
from scorer.regions.mcr.scoring import Mcr
from scorer.rules.declarations import STAKE, START, Pattern, Preset, Sets, Transfer, Value
from scorer.rules.flow import Claim, FanFlow, State
from scorer.rules.predicates import big_four_winds, said
from scorer.rules.refusals import conflict, not_both
from scorer.rules.view import View
from scorer.text.display import draw, seat_word
from scorer.text.language import later, tr
from scorer.tiles import FLOWERS, GREEN, TERMINALS, ranks

_SELF_DRAW_RATE = Decimal("1.5")
_FEEDER_SHARE = Decimal("0.2")
_258 = ranks("258")


def _run(of_chows: bool, steps: tuple[int, ...], suits: tuple[int, ...]) -> Callable[[View], list[Sets]]:
    def holds(view: View) -> list[Sets]:
        for sets in combinations(view.chows if of_chows else number_pungs(view), len(steps) + 1):
            spanned, found = outline(sets)
            if found == steps and spanned in suits:
                return [tuple(sorted(sets, key=lambda group: group.first % 9))]
        return []

    return holds


def _pair_of(kinds: int) -> Callable[[View], object]:
    return lambda v: v.form != "orphans" and v.pair & kinds > 0 and [tuple(g for g in v.groups if g.kind == "pair")]


def _holds_flowers(first: int) -> Callable[[View], bool]:
    return lambda view: set(FLOWERS[first : first + 4]) <= set(view.win.flowers)


def _wild_kong(view: View) -> list[Sets]:
    return [(kong,) for kong in view.kongs if kong.first == view.win.wild]


def _with_all_they_exclude(*ids: str) -> str:
    return " ".join(f"{each.id} {each.excludes}" for each in SECTIONS.table() if each.id in ids)


# fmt: off
_MORE = Sections(
    tiles=(),
    links=(),
    pungs=(
        fan("sifang-dafacai", 168, "Four Winds and Fortune", "四方大发财",
            lambda v: big_four_winds(v) and v.pair == 1 << GREEN,
            _with_all_they_exclude("big-four-winds", "all-honors")),
        fan("hunsijie", 6, "Four Mixed Shifted Pungs", "混四节", _run(False, (1, 1, 1), (2, 3)), "hunsanjie"),
        fan("hunsanjie", 4, "Two-Suited Shifted Pungs", "混三节", _run(False, (1, 1), (2,))),
    ),
    sets=(
        fan("hunsibu", 4, "Four Mixed Shifted Chows", "混四步", _run(True, (1, 1, 1), (2, 3)), "hunsanbu"),
        fan("hunsanbu", 2, "Two-Suited Shifted Chows", "混三步", _run(True, (1, 1), (2,))),
        fan("hunlong", 2, "Two-Suited Straight", "混龙", _run(True, (3, 3), (2,))),
        fan("jiang-258", 1, "Pair of 2, 5 or 8", "二五八将", _pair_of(_258)),
        fan("yaojiu-tou", 1, "Pair of Terminals", "幺九头", _pair_of(TERMINALS)),
    ),
    win=(
        fan("tianhu", 168, "Heavenly Hand", "天和", said("tenhou"),
            f"self-drawn fully-concealed-hand tianting {WAITS}", spoken=True, implies=TENHOU),
        fan("dihu", 158, "Earthly Hand", "地和", said("chiihou"), "self-drawn fully-concealed-hand",
            spoken=True, implies=CHIIHOU),
        fan("renhu", 108, "Human Hand", "人和", said("renhou"), "concealed-hand", spoken=True, implies=RENHOU),
        fan("hungang", 88, "Kong of Wilds", "混杠", _wild_kong),
        fan("baxian", 88, "Eight Flowers", "八仙过海", lambda v: v.win.flower_count == 8, "seasons plants",
            spoken=True),
        fan("qiqiangyi", 32, "Seven Rob One", "七抢一", said("qiqiangyi"), "seasons plants", spoken=True),
        fan("tianting", 32, "Ready from the Deal", "天听", said("tianting"), "concealed-hand lizhi", spoken=True),
        fan("wuhun", 2, "No Wild", "无混", lambda v: v.win.wild is not None and not v.win.wilds_held),
        fan("lizhi", 2, "Declared Ready", "立直", said("riichi"), spoken=True),
        fan("seasons", 1, "Four Seasons", "春夏秋冬", _holds_flowers(0), spoken=True),
        fan("plants", 1, "Four Plants", "梅兰竹菊", _holds_flowers(4), spoken=True),
        fan("seat-flower", 1, "Seat Flower", "季花",
            lambda v: sum(flower in v.win.flowers for flower in FLOWERS[v.win.seat :: 4]), spoken=True, most=2),
    ),
    place=(),
)
# fmt: on
# The MCR fans that a JJ fan may not stand beside
_ALSO_EXCLUDES = {
    "mixed-shifted-pungs": "hunsanjie",
    "pure-shifted-pungs": "hunsanjie",
    "mixed-shifted-chows": "hunsanbu",
    "pure-shifted-chows": "hunsanbu",
    "pure-straight": "hunlong",
    "mixed-straight": "hunlong",
}


def _joined(mcr: tuple[Pattern, ...], own: tuple[Pattern, ...]) -> tuple[Pattern, ...]:
    return (
        *(each._replace(excludes=f"{each.excludes} {_ALSO_EXCLUDES.get(each.id, '')}") for each in mcr),
        *(each._replace(source="†") for each in own),
    )


def _four_amounts(text: str, _: object) -> tuple[Amount, ...]:
    east, south, west, north = map(amount_or_zero, items(text))
    return east, south, west, north


def _feeders(win: Win) -> list[int]:
    if "fed" in win.facts:
        return list(win.facts["fed"])
    feeders = [(meld, chinese.feeder_of(meld, win.seat)) for meld in win.melds if meld.is_open]
    for meld, feeder in feeders:
        if feeder is None:
            message = tr(
                "Whoever fed {meld} pays a share. Name them with @, as in [555z@{who}].",
                meld=write_meld(meld, draw),
                who=seat_word(2),
            )
            raise HandError("missing", message)
    return [feeder for _, feeder in feeders if feeder is not None]


class _ScoresAreChips(FanFlow):
    SUPPLIED = FanFlow.SUPPLIED | {"chips"}

    def supplied(self, state: State, claims: Sequence[Claim]) -> list[Facts]:
        chips = tuple(max(state.scores[state.player(seat)], 0) for seat in chinese.SEATS_AT_TABLE)
        return [(("chips", chips),) if self.options["start"] else ()]


class Jj(Mcr):
    FLOW = _ScoresAreChips
    SECTIONS = Sections(*map(_joined, Mcr.SECTIONS, _MORE))
    BONUS = Mcr.BONUS | {"wuhun", "lizhi", "seasons", "plants", "seat-flower"}
    PATTERNS = SECTIONS.table()
    DRILL_WORDS = (
        *Mcr.DRILL_WORDS,
        (0.8, "wild:{wild}"),
        (0.1, "riichi"),
        (0, "wild:{held}"),
        (0, "tianting"),
        (0, "qiqiangyi flowers:7"),
        *((0, f"flowers:{digits}f") for digits in ("1234", "5678", "12345678")),
    )
    WORDS = (
        *Mcr.WORDS,
        Word("riichi", later("declared ready with a closed hand"), "立直", implies=LATER_TURN),
        Word("tianting", later("was ready from the deal"), "天听"),
        Word("qiqiangyi", later("held seven flowers, and robbed the eighth"), "七抢一"),
        Word("fed", later("with a stated value: who fed each open meld"), "供牌", SEATS, role="losers"),
        Word(
            "chips",
            later("what each seat holds, East first"),
            "筹码",
            Kind("30,1000,500,500", later("four amounts, such as {example}"), _four_amounts),
        ),
    )
    OPTIONS = (STAKE, START, chinese.minimum(8), *Mcr.FAN_OPTIONS)

    def check(self, win: Win) -> None:
        super().check(win)
        fed = win.facts.get("fed", ())
        if "riichi" in win.facts and (fed or not win.closed):
            raise conflict(tr("Riichi needs a hand with no open meld. A concealed kong is written (1111p)."))
        if fed and (first_turn := FIRST_TURN_WINS.intersection(win.facts)):
            raise not_both(min(first_turn), "fed:")
        if "qiqiangyi" in win.facts and win.flower_count != 7 and (win.tiles or win.flower_count):
            raise conflict(tr("`qiqiangyi` needs exactly seven flowers. Add `flowers:7`, or take it out."))
        if len(fed) > 4 or (fed and (win.tiles or not win.closed)):
            raise conflict(tr("`fed:` names up to four feeders where no meld is written. In a meld, use @."))
        _feeders(win)

    def _hand_worth(self, value: Value) -> Decimal:
        return Decimal(value.base * self.options["stake"]) * (_SELF_DRAW_RATE if value.view.self_draw else 1)

    def transfers(self, value: Value) -> list[Transfer]:
        win = value.view.win
        worth, feeders = self._hand_worth(value), _feeders(win)
        rest = worth * (1 - _FEEDER_SHARE * len(feeders))
        paid = []
        for payer in chinese.losers(win.seat):
            parts = [(worth * _FEEDER_SHARE, later("{amount} for a meld fed"))] * feeders.count(payer)
            if win.discarder is None:
                parts.append((rest / 3, later("{amount}, a third of the rest")))
            elif payer == win.discarder:
                parts.append((rest, later("{amount} as the discarder")))
            why = " + ".join(tr(text, amount=shown(to_cents(amount))) for amount, text in parts)
            owed = to_cents(sum(amount for amount, _ in parts))
            if (chips := win.facts.get("chips")) and (most := min(chips[payer], chips[win.seat])) < owed:
                owed, why = to_cents(most), tr("{sum}, cut to the {chips} chips held", sum=why, chips=shown(most))
            if parts:
                paid.append(Transfer(payer, win.seat, owed, "hand", why))
        return paid

    def working(self, value: Value) -> list[str]:
        factors = tr("{fan} fan × stake {stake}", fan=value.base, stake=shown(self.options["stake"]))
        if value.view.self_draw:
            factors = tr("{sum} × 1.5 for a self-draw", sum=factors)
        lines = [tr("The hand is worth {sum} = {amount}", sum=factors, amount=shown(self._hand_worth(value)))]
        return [*lines, tr("Each open meld costs its feeder 20% of that.")] if _feeders(value.view.win) else lines


PRESETS = (Preset("jj", ("JJ mahjong", "大众麻将"), Jj),)
