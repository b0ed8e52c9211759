"""JJ 大众麻将: MCR with twenty more fans, shares for those who fed melds, and a limit set by chips."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cache
from itertools import combinations

from scorer.model.amounts import Amount, shown, to_cents
from scorer.model.errors import HandError
from scorer.model.facts import Settings
from scorer.model.hand import Win
from scorer.model.payments import HAND, Settlement, Transfer
from scorer.model.phrases import Phrase, later
from scorer.model.tiles import FLOWERS, GREEN, TERMINALS, ranks
from scorer.notation.values import SEATS, Kind, amount_or_zero, items
from scorer.notation.words import FIRST_TURN_WINS, LATER_TURN, NAMED, Flag, Word
from scorer.notation.writer import write_meld
from scorer.readings.outline import Outline, at_least
from scorer.regions import catalogue as common
from scorer.regions import chinese
from scorer.regions.mcr import SLANG, TEACHING, WORDING, FanFlow
from scorer.regions.mcr.fans import SECTIONS, WAITS, Sections
from scorer.regions.mcr.links import number_pungs, outline, related, relation_in
from scorer.regions.mcr.scoring import FAN_OPTIONS, Mcr
from scorer.rules.base import Value, conflict, not_both
from scorer.rules.flow import Claim, State
from scorer.rules.needs import BIG_FOUR_WINDS, Lack, Need, Sets, View, like, pair_of, said
from scorer.rules.options import MINIMUM, STAKE, START
from scorer.rules.patterns import Pattern
from scorer.rules.region import FormLayout, Preset, Region
from scorer.text.display import draw, seat_word
from scorer.text.language import phrase, tr

_SELF_DRAW_RATE = Decimal("1.5")
_FEEDER_SHARE = Decimal("0.2")


def _four_amounts(text: str, _: object) -> tuple[Amount, ...]:
    east, south, west, north = map(amount_or_zero, items(text))
    return east, south, west, north


_AMOUNTS = Kind("30,1000,500,500", later("four amounts, such as {example}"), _four_amounts)
RIICHI = Flag("riichi", later("declared ready with a closed hand"), "立直", LATER_TURN)
TIANTING = Flag("tianting", later("was ready from the deal"), "天听")
QIQIANGYI = Flag("qiqiangyi", later("held seven flowers, and robbed the eighth"), "七抢一")
FED = Word[tuple[int, ...]](
    "fed", later("with a stated value: who fed each open meld"), "供牌", SEATS, (), "losers", adds_up=True
)
CHIPS = Word[tuple[Amount, ...]]("chips", later("what each seat holds, East first"), "筹码", _AMOUNTS, ())


def _run(example: str, suits: tuple[int, ...]) -> list[Need]:
    """Sets with the steps of the example, that span so many suits."""
    kind, _, steps = relation_in(example)

    def is_run(firsts: Sequence[int]) -> bool:
        spanned, found = outline(firsts)
        return found == steps and spanned in suits

    def test(view: View) -> list[Sets]:
        for sets in combinations(view.chows if kind == "chow" else number_pungs(view), len(steps) + 1):
            if is_run([group.first for group in sets]):
                return [tuple(sorted(sets, key=lambda group: group.first % 9))]
        return []

    return [like(example, test, cache(lambda: related(kind, len(steps) + 1, is_run))).lasting()]


def _pair_of(kinds: int) -> list[Need]:
    in_sets = Need(later("sets and a pair"), lambda v: v.form != "orphans", sketch=Outline(["sets"]))
    return [in_sets, pair_of(kinds).showing(lambda v: (group for group in v.groups if group.kind == "pair"))]


def _flowers(kinds: range) -> list[Need]:
    text, values = later("the flowers {tiles}"), {"tiles": Phrase(draw, kinds)}
    return [Need(text, lambda v: {*kinds} <= {*v.win.flowers}, values, lack=chinese.which_flowers)]


def _wilds_held(view: View) -> Lack:
    return chinese.its_wilds(view)._replace(distance=1 if view.win.wild is None else 2)


_WILD_KONG = Need(
    later("all four as a concealed kong"),
    lambda v: [(kong,) for kong in v.kongs if kong.first == v.win.wild],
    outline=Outline(counts={"kongs": at_least(1), "concealed": at_least(1), "wilds": [4]}),
    lack=_wilds_held,
).lasting()
_NO_WILD = replace(chinese.NO_WILD, test=lambda v: v.win.wild is not None and not v.win.wilds_held, lack=_wilds_held)
_OWN_FLOWERS = Need(
    later("a flower of the winner's seat"),
    lambda v: len({*FLOWERS[v.win.seat :: 4]} & {*v.win.flowers}),
    lack=lambda v: chinese.not_the_seats(chinese.which_flowers(v), FLOWERS[v.win.seat :: 4]),
)


def _with_all_they_exclude(*ids: str) -> str:
    return " ".join(f"{each.id} {each.excludes}" for each in SECTIONS.table() if each.id in ids)


# fmt: off
_MORE = Sections(
    tiles=(),
    links=(),
    pungs=(
        Pattern("sifang-dafacai", 168, ("Four Winds and Fortune", "四方大发财", "四方大發財"),
            [*BIG_FOUR_WINDS, pair_of(1 << GREEN)],
            later("Pungs or kongs of all four winds, and a pair of green dragons."),
            ["[111z@W] [222z@N] 333z44z66z+4z"], excludes=_with_all_they_exclude("big-four-winds", "all-honors")),
        Pattern("hunsijie", 6, ("Four Mixed Shifted Pungs", "混四节", "混四節"), _run("111m 222p 333m 444s", (2, 3)),
            later("Four pungs or kongs with numbers in a row, in two or three suits."),
            ["[222m@W] [333p@N] 444m55p44z+5p"], excludes="hunsanjie"),
        Pattern("hunsanjie", 4, ("Two-Suited Shifted Pungs", "混三节", "混三節"), _run("111m 222p 333m", (2,)),
            later("Three pungs or kongs with numbers in a row, in exactly two suits."), ["222m333p44m678s44z+4m"]),
    ),
    sets=(
        Pattern("hunsibu", 4, ("Four Mixed Shifted Chows", "混四步", "混四歩"), _run("123m 234p 345m 456s", (2, 3)),
            later("Four chows, each starting one higher than the last, in two or three suits."),
            ["123m234p345m45p99s+6p"], excludes="hunsanbu"),
        Pattern("hunsanbu", 2, ("Two-Suited Shifted Chows", "混三步", "混三歩"), _run("123m 234p 345m", (2,)),
            later("Three chows, each starting one higher than the last, in exactly two suits."),
            ["123m234p345m78s44s+9s tsumo"]),
        Pattern("hunlong", 2, ("Two-Suited Straight", "混龙", "混龍"), _run("123m 456p 789m", (2,)),
            later("The chows 123, 456 and 789, in exactly two suits."), ["123m456p789m34s77s+5s tsumo"]),
        Pattern("jiang-258", 1, ("Pair of 2, 5 or 8", "二五八将", "二五八将"), _pair_of(ranks("258")),
            later("The pair beside the sets is of 2s, 5s or 8s."), ["[123m] 456p789s23p88m+4p"]),
        Pattern("yaojiu-tou", 1, ("Pair of Terminals", "幺九头", "幺九頭"), _pair_of(TERMINALS),
            later("The pair beside the sets is of 1s or 9s."), ["[123m] 456p789s23p99m+4p"]),
    ),
    win=common.table("mcr", [
        common.HEAVENLY_HAND.worth(168, excludes=f"self-drawn fully-concealed-hand tianting {WAITS}"),
        common.FIRST_DRAW.worth(158, excludes="self-drawn fully-concealed-hand"),
        common.BEFORE_FIRST_DRAW.worth(108, excludes="concealed-hand"),
        Pattern("hungang", 88, ("Kong of Wilds", "混杠", "混槓"), [_WILD_KONG],
            later("A concealed kong of the four wild tiles."), ["(8888m) 123m345s67p44z+8p wild:8m"]),
        Pattern("baxian", 88, ("Eight Flowers", "八仙过海", "八仙過海"), [chinese.EIGHT_FLOWERS],
            later("Hold all eight flowers and seasons when you win."), ["[123m] 555p345s67p44z+8p flowers:8"],
            excludes="seasons plants", spoken=True),
        Pattern("qiqiangyi", 32, ("Seven Rob One", "七抢一", "七搶一"), [said(QIQIANGYI)],
            later("Hold seven flowers, and rob the eighth from another player. The hand must be complete."),
            ["[123m] 555p345s67p44z+8p flowers:7 qiqiangyi"], excludes="seasons plants", spoken=True),
        Pattern("tianting", 32, ("Ready from the Deal", "天听", "天聴"), [said(TIANTING)],
            later("Be one tile from winning with the hand that you were dealt."), ["123m555p345s67p44z+8p tianting"],
            excludes="concealed-hand lizhi", spoken=True),
        Pattern("wuhun", 2, ("No Wild", "无混", "無混"), [_NO_WILD],
            later("A wild is in play, and you win without one. It does not count towards the minimum."),
            ["[123m] 456p789s23p44z+4p wild:7z"]),
        Pattern("lizhi", 2, ("Declared Ready", "立直", "立直"), [said(RIICHI)],
            later("Declare that you are ready, with no open meld. It does not count towards the minimum."),
            ["123m234p345s67p44z+8p riichi"], spoken=True),
        Pattern("seasons", 1, ("Four Seasons", "春夏秋冬", "春夏秋冬"), _flowers(FLOWERS[:4]),
            later("Hold all four seasons. It does not count towards the minimum."),
            ["[123m] 456p789s23p44z+4p flowers:1234f"], spoken=True),
        Pattern("plants", 1, ("Four Plants", "梅兰竹菊", "梅蘭竹菊"), _flowers(FLOWERS[4:]),
            later("Hold plum, orchid, bamboo and chrysanthemum. It does not count towards the minimum."),
            ["[123m] 456p789s23p44z+4p flowers:5678f"], spoken=True),
        Pattern("seat-flower", 1, ("Seat Flower", "季花", "季花"), [_OWN_FLOWERS],
            later("A bonus for the season or plant of your own seat. It does not count towards the minimum."),
            ["[123m] 456p789s23p44z+4p seat:S flowers:2f"], spoken=True, most=2),
    ]),
    place=(),
)
# fmt: on
# The MCR fans that a JJ fan may not stand beside
_ALSO_EXCLUDES = {
    f"{suits}-{run}": own
    for run, own in (("shifted-pungs", "hunsanjie"), ("shifted-chows", "hunsanbu"), ("straight", "hunlong"))
    for suits in ("pure", "mixed")
}


def _as_here(fan: Pattern) -> Pattern:
    fed = [example.replace("]", "@E]") for example in fan.examples]  # East may feed South anything
    return replace(fan, excludes=f"{fan.excludes} {_ALSO_EXCLUDES.get(fan.id, '')}", examples=fed)


def _joined(mcr: tuple[Pattern, ...], own: tuple[Pattern, ...]) -> tuple[Pattern, ...]:
    return *map(_as_here, mcr), *(replace(each, source="†") for each in own)


def _feeders(win: Win) -> list[int]:
    feeders = list(win.facts[FED])  # which is only for a line with no open meld
    for meld in (meld for meld in win.melds if meld.is_open):
        if (feeder := chinese.feeder_of(meld, win)) is None:
            message = later("Whoever fed {meld} pays a share. Name them with @, as in [555z@{who}].")
            raise HandError("missing", tr(message, meld=write_meld(meld, draw), who=seat_word(2)))
        feeders.append(feeder)
    return feeders


def _add_named_flowers(win: Win) -> None:
    """Naming Four Seasons says that those four are held, so each earns its own fan too."""
    named = win.facts[NAMED]
    sets = {"seasons": FLOWERS[:4], "plants": FLOWERS[4:]}
    in_sets = {flower for id, flowers in sets.items() if id in named for flower in flowers}
    counts = [win.flower_count, len(in_sets.union(win.flowers))]
    if not win.flower_count:
        counts += [named.count("flower-tiles"), named.count("seat-flower"), 7 if "qiqiangyi" in named else 0]
        counts.append(8 if "baxian" in named else 0)
    win.flowers, win.flower_count = tuple(sorted(in_sets.union(win.flowers))), max(counts)


class Jj(Mcr):
    SECTIONS = Sections(*map(_joined, Mcr.SECTIONS, _MORE))
    BONUS = Mcr.BONUS | {"wuhun", "lizhi", "seasons", "plants", "seat-flower"}
    PATTERNS = SECTIONS.table()
    WORDS = (*Mcr.WORDS, RIICHI, TIANTING, QIQIANGYI, FED, CHIPS)
    OPTIONS = (STAKE, START, MINIMUM, *FAN_OPTIONS)

    def check(self, win: Win) -> None:
        super().check(win)
        if NAMED in win.facts:
            _add_named_flowers(win)
        fed = win.facts[FED]
        if RIICHI in win.facts and (fed or not win.closed):
            raise conflict(tr("Riichi needs a hand with no open meld. A concealed kong is written (1111p)."))
        if fed and (first_turn := [word for word in FIRST_TURN_WINS if word in win.facts]):
            raise not_both(first_turn[0], f"{FED}:")
        if QIQIANGYI in win.facts and win.flower_count != 7 and (win.tiles or win.flower_count):
            raise conflict(tr("`qiqiangyi` needs exactly seven flowers. Add `flowers:7`, or take it out."))
        if len(fed) > self.forms.sets or (fed and (win.tiles or not win.closed)):
            raise conflict(tr("`fed:` names up to four feeders where no meld is written. In a meld, use @."))
        _feeders(win)

    def pay(self, value: Value) -> Settlement:
        win, feeders, stake = value.view.win, _feeders(value.view.win), self.options[STAKE]
        worth = Decimal(value.base * stake)
        factors = phrase("{fan} fan × stake {stake}", fan=value.base, stake=shown(stake))
        if win.discarder is None:
            worth, factors = worth * _SELF_DRAW_RATE, phrase("{sum} × 1.5 for a self-draw", sum=factors)
        working = [phrase("The hand is worth {sum} = {amount}", sum=factors, amount=shown(worth))]
        if feeders:
            working.append(phrase("Each open meld costs its feeder 20% of that."))
        rest = worth * (1 - _FEEDER_SHARE * len(feeders))
        paid = []
        for payer in win.losers:
            parts = [(worth * _FEEDER_SHARE, later("{amount} for a meld fed"))] * feeders.count(payer)
            if win.discarder is None:
                parts.append((rest / 3, later("{amount}, a third of the rest")))
            elif payer == win.discarder:
                parts.append((rest, later("{amount} as the discarder")))
            owed, why = to_cents(sum(amount for amount, _ in parts)), Phrase(_added_up, parts)
            if (chips := win.facts[CHIPS]) and (most := min(chips[payer], chips[win.seat])) < owed:
                owed, why = to_cents(most), phrase("{sum}, cut to the {chips} chips held", sum=why, chips=shown(most))
            if parts:
                paid.append(Transfer(payer, win.seat, owed, HAND, why))
        return Settlement(tuple(paid), tuple(working))


def _added_up(parts: list[tuple[Decimal, str]]) -> str:
    return " + ".join(tr(text, amount=shown(to_cents(amount))) for amount, text in parts)


class _ScoresAreChips(FanFlow):
    SUPPLIED = (*FanFlow.SUPPLIED, CHIPS)

    def context(self, state: State, claims: Sequence[Claim]) -> list[Settings]:
        chips = tuple(max(state.scores[state.player(seat)], 0) for seat in range(self.players))
        return [CHIPS.being(chips) if self.options[START] else ()]


_DRILL_WORDS = (
    *((0.8, "wild:{wild}"), (0.1, "riichi"), (0, "wild:{held}"), (0, "tianting"), (0, "qiqiangyi flowers:7")),
    *((0, f"flowers:{digits}f") for digits in ("1234", "5678", "12345678")),
)
_TEACHING = TEACHING._replace(drill_words=(*TEACHING.drill_words, *_DRILL_WORDS))
_FORM = FormLayout("wild", "stake start")
_PRESET = Preset("jj", ("JJ mahjong", "大众麻将", "JJ大衆麻雀"), MINIMUM.being(8))
_SLANG = SLANG._replace(sayings={**SLANG.sayings, "fed": "供, 喂"}, together={"no-wild": "as:wuhun"}, fed="fed")
REGIONS = (Region([_PRESET], Jj, _ScoresAreChips, WORDING, _TEACHING, _SLANG, _FORM),)
