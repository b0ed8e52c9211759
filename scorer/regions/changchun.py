"""Changchun 长春, by the Mahjong International League's 2024 rules: fan for each payer, kongs and eggs."""

from collections.abc import Iterable, Iterator

from scorer.model.hand import DEALER, Hand, Meld, Win
from scorer.model.payments import Reason, Settlement, Transfer
from scorer.model.phrases import Phrase, later
from scorer.model.tiles import BY_NAME, DRAGONS, ORPHANS, WINDS, mask, named, ranks
from scorer.notation.values import COUNT, SWITCH, TILES
from scorer.notation.words import SELF_DRAW, Flag, Word
from scorer.readings.search import readings_of, readings_with_any_tile
from scorer.readings.shapes import PAIRS, Reading
from scorer.regions import catalogue as common
from scorer.regions import chinese
from scorer.regions.chinese import READY, TREASURE, its_waits, table_options
from scorer.rules.base import Rules, Value, bad_meld
from scorer.rules.flow import State
from scorer.rules.kongs import KONG_EXAMPLES, KongFlow
from scorer.rules.lines import ADDED_KONG, CONCEALED_KONG, DRAW, FED_KONG, KONG, MeldForm
from scorer.rules.needs import NO_CHOW, SEVEN_PAIRS, Lack, Need, View, lasting, said, saying, suit_count
from scorer.rules.options import KONGS_AT_DRAW, PAYMENTS, SUITS, Option, false_win, listed_price, staked
from scorer.rules.patterns import Dropped, Hit, Pattern, Requirement, total_of
from scorer.rules.region import Chart, FormLayout, Preset, Region, Teaching, Wording
from scorer.text.language import phrase, tr

DUIBAO = Flag("duibao", later("the treasure indicator is the winning tile"), "对宝", SELF_DRAW)
EGG = Word[tuple[int, ...]](
    "egg", later("an egg, written among the melds"), "蛋", TILES._replace(example="567z"), (), "meld"
)
CAP = Option("cap", 64, COUNT, later("the most that one share can be"))
KONG_OPEN = Option("kong-open", 1, COUNT, later("what each other player pays for an open or added kong"))
KONG_CONCEALED = Option("kong-concealed", 2, COUNT, later("what each other player pays for a concealed kong"))
EGG_LAID = Option("egg-laid", 1, COUNT, later("what each other player pays for an egg"), "†")
EGG_EXTRA = Option("egg-extra", 1, COUNT, later("what each other player pays for each tile of an egg past three"))
PAIR_258 = Option("pair-258", False, SWITCH, later("the pair must be of 2s, 5s or 8s"))
SELF_DRAW_ONLY = Option("self-draw-only", False, SWITCH, later("nobody may win on a discard"))

_FOR_AN_EGG = Reason("egg", later("an egg"))
_BIRD = BY_NAME["1s"]  # stands for any tile of an egg
_EGG_FAMILIES = (ranks("1"), ranks("9"), WINDS, DRAGONS)
_DOUBLE_KONGS = named("1p 1s") | DRAGONS


def _pungs_and_eggs(view: View) -> int:
    return len(view.pungs) + sum(meld.kind is EGG for meld in view.win.melds)


def _legal_waits(view: View) -> set[int]:
    views = map(view.read_as, readings_with_any_tile(view.win, view.forms))
    return {each.winning or 0 for each in views if all(need.met(each) for need in Changchun.REQUIREMENTS)}


def _is_narrow(view: View) -> bool:
    return view.wait in ("edge", "closed", "pair") or (view.reading is not None and len(_legal_waits(view)) == 1)


def _not_narrow(view: View) -> Lack:
    return its_waits(waits) if (waits := _legal_waits(view)) else Lack(tr("No tile would make it a legal win"), 2)


def _chow_leaves_tiles(view: View) -> bool:
    melds = view.win.melds
    return sum(meld.is_open for meld in melds) < view.forms.sets or all(meld.kind != "chow" for meld in melds)


_NARROW = Need(later("an edge, closed or pair wait, or only one tile that wins"), _is_narrow, lack=_not_narrow)
_NO_CHOW = lasting(NO_CHOW, later("only pungs, kongs or eggs beside the pair"), lambda v: _pungs_and_eggs(v) == 4)
_FOURTH = Need(
    later("a win on the last of four alike, held as two pairs"),
    lambda v: v.groups.count(PAIRS[v.winning or 0]) == 2,
    lack=saying(later("The winning {tile} only completes {set}"), 2),
)


def _payer_fan(win: Win, payer: int) -> list[str]:
    """Why this payer's share has more fan than the hand's own, one reason for each."""
    reasons = [
        (win.discarder is None, later("self-draw")),
        (payer == win.discarder, later("discarder")),
        (DEALER in (payer, win.seat), later("dealer")),
    ]
    return [reason for applies, reason in reasons if applies]


def _most_added(win: Win) -> int:
    return max(len(_payer_fan(win, payer)) for payer in win.losers)


def _power(fan: int, reasons: list[str]) -> str:
    return f"2^({fan}{''.join(f' + 1 {tr(reason)}' for reason in reasons)})" if reasons else f"2^{fan}"


class Changchun(Rules):
    PAYS_KONGS = True
    FALSE_WIN = false_win(64, "nobody", replay=False)
    WORDS = (TREASURE, READY, DUIBAO, EGG)
    OPTIONS = table_options(
        CAP, KONG_OPEN, KONG_CONCEALED, EGG_LAID, EGG_EXTRA, KONGS_AT_DRAW, PAIR_258, SELF_DRAW_ONLY
    )
    # fmt: off
    PATTERNS = common.table("usual", [
        common.NO_OPEN_MELD.worth(1),
        Pattern("jia", 1, ("Narrow wait", "夹", "夾"), [_NARROW.lasting()],
            later("Win on the middle of a run, the 3 of 123, the 7 of 789, the pair, or your only wait."),
            ["[123m] 555p789s46s99p+5s"]),
        Pattern("piao", 2, ("All pungs", "飘和", "飄和"), [_NO_CHOW],
            later("Every set is a pung, a kong or an egg, with no run."), ["[222m] [777p] 444s88s99p+8s"],
            excludes="jia"),
        common.SEVEN_PAIRS.worth(3, excludes="menqing jia"),
        Pattern("haohua-qidui", 4, ("Luxury seven pairs", "豪华七对", "豪華七対子"), [SEVEN_PAIRS, _FOURTH],
            later("Seven pairs, won on the fourth copy of a tile of which you held three."), ["1144m2277p33s666s+6s"],
            excludes="qidui menqing jia"),
        common.TREASURE_DRAWN.worth(1),
        Pattern("duibao", 2, ("Treasure indicator wins", "对宝", "対宝"), [said(DUIBAO)],
            later("The tile turned up as the treasure is one that you are waiting for, and wins at once."),
            ["[123m] 555p789s45s99p+3s duibao"], excludes="mobao", spoken=True, implies=SELF_DRAW),
    ])
    REQUIREMENTS = (
        Requirement(later("all three suits"), lambda v: suit_count(v.present) == len(v.options[SUITS])),
        Requirement(later("a terminal or an honour"), lambda v: v.present & ORPHANS),
        Requirement(later("a pung, a kong, an egg, a dragon pair or seven pairs"),
                    lambda v: _pungs_and_eggs(v) or v.pair & DRAGONS or v.form == "seven-pairs"),
        Requirement(later("fewer than four open melds, if one is a chow"), _chow_leaves_tiles, needs_tiles=False),
        Requirement(later("a pair of 2s, 5s or 8s, with `pair-258:on`"),
                    lambda v: not v.options[PAIR_258] or v.form != "sets" or v.pair & ranks("258")),
        Requirement(later("a self-draw, with `self-draw-only:on`"),
                    lambda v: v.self_draw or not v.options[SELF_DRAW_ONLY], needs_tiles=False),
    )
    # fmt: on

    def check_tiles(self, hand: Hand) -> tuple[int, ...]:
        for egg in (meld for meld in hand.melds if meld.kind is EGG and meld.tiles):
            kinds = mask(egg.tiles) & ~(1 << _BIRD)
            in_one_family = any(not kinds & ~family for family in _EGG_FAMILIES)
            if not in_one_family or kinds.bit_count() + egg.tiles.count(_BIRD) < 3:
                fault = tr("An egg starts with three different 1s, 9s, winds or dragons. 1s stands for any.")
                raise bad_meld(egg, fault)
        return ()

    def readings(self, win: Win) -> list[Reading]:
        as_itself = readings_of(win, self.forms)
        if not chinese.drew_the_treasure(win) or DUIBAO in win.facts or "mobao" not in self.patterns:
            return as_itself
        return as_itself + [each for each in readings_with_any_tile(win, self.forms) if each.winning != win.tiles[-1]]

    def value(self, view: View, hits: list[Hit], dropped: list[Dropped]) -> Value:
        fan = total_of(hits)
        most = 2 ** (fan + _most_added(view.win))
        is_cut = most > self.options[CAP] and not self.options[PAYMENTS]
        return Value((fan,), view, hits, dropped, fan, limit=chinese.CAPPED if is_cut else None)

    def pay(self, value: Value) -> Settlement:
        win, fan, cap = value.view.win, value.base, self.options[CAP]
        working = [phrase("The patterns make {fan} fan. Each share is 2^fan, with the payer's own fan added.", fan=fan)]
        if self.options[PAYMENTS]:
            working = [phrase("The patterns make {fan} fan, to which each payer adds their own.", fan=fan)]
        shares = []
        for payer in win.losers:
            reasons = _payer_fan(win, payer)
            full, why = 2 ** (fan + len(reasons)), Phrase(_power, fan, reasons)
            why = chinese.cut_to(cap, why) if full > cap else why
            listed = listed_price(fan + len(reasons), win.discarder is None, self.options)
            amount, why = listed or (min(full, cap), why)
            shares.append(staked(payer, win.seat, amount, self.options, why))
        liable = None if win.discarder in win.facts[READY] else win.discarder
        paid, steps = chinese.settled(shares, working, liable, chinese.NOT_READY)
        return Settlement((*paid, *chinese.for_its_kongs(self, win)), steps)

    def for_kong(self, kong: Meld, payers: Iterable[int]) -> list[Transfer]:
        options = self.options
        if kong.kind is EGG:
            each, extra = options[EGG_LAID], options[EGG_EXTRA] * (kong.size - 3)
            working = phrase("{each} + {extra} for tiles past three", each=each, extra=extra) if extra else ""
            return chinese.for_meld(kong, payers, each + extra, options, working, _FOR_AN_EGG)
        each = options[KONG_OPEN if kong.is_open else KONG_CONCEALED]
        if mask(kong.tiles) & _DOUBLE_KONGS:
            working = phrase("{each} × 2 for 1p, 1s or a dragon", each=each)
            return chinese.for_meld(kong, payers, each * 2, options, working)
        return chinese.for_meld(kong, payers, each, options)


_EGG_FORM = MeldForm("egg", EGG, later("Egg"), "蛋 下蛋", grows=True)
_EGG_EXAMPLE = ("{0}:egg", later("an egg, paid at once; `egg+2` adds two tiles to it"))
_KONG = KONG._replace(forms=(CONCEALED_KONG, ADDED_KONG, FED_KONG._replace(feeder="optional"), _EGG_FORM))


class _MeldsArePaid(KongFlow[State]):
    STATE = State
    LINES = (_KONG, DRAW)
    KONG_LINE = _KONG
    EXAMPLES = (*KongFlow.EXAMPLES, *KONG_EXAMPLES, _EGG_EXAMPLE)


def _notes(value: Value) -> Iterator[str]:
    win = value.view.win
    if DUIBAO in win.facts and TREASURE in win.facts and win.tiles and not chinese.drew_the_treasure(win):
        yield tr("`duibao` is counted as said, though `bao:` does not name the winning tile.")


_ROWS = [f"as:{ids}" for ids in ("plain", "jia", "piao", "qidui", "haohua-qidui", "duibao,qidui")]
_TEACHING = Teaching(
    (Chart(later("A non-dealer wins"), _ROWS), Chart(later("The dealer wins"), _ROWS, "dealer")),
    ((0.06, "bao:{winning}"), (0.02, "duibao"), (0.4, "ready:{other}")),
    slips=chinese.cap_forgotten,
    extras=(lambda value: _most_added(value.view.win),),
)
_PRESET = Preset("changchun", ("Changchun", "长春", "長春麻雀"))
_FORM = FormLayout("bao ready", "stake cap", for_tiles="bao")
_SAYINGS = {
    "egg": "eggs, 蛋儿, 幺蛋, 九蛋, 风蛋, 喜蛋, 喜儿, 大蛋, 小蛋, 箭蛋, 旋风蛋, "
    "三风蛋, 幺九蛋, 喜杠, 幺杠, 九杠, dragon egg, wind egg",
    "duibao": "对上宝, 对着宝, 冲宝",
    "as:jia": "单吊, 单钓, 单调, 吊将, 边, 边张, 边夹, 单夹, 吊, 钓, edge wait, pair wait, single wait",
    "as:menqing": "站, 立, 站着, 立着, 站着和, 闭门, 闷和, standing",
    "as:menqing,jia": "站夹, 立夹",
    "as:haohua-qidui": "豪华",
}
_SLANG = chinese.treasure_slang(_SAYINGS, liable=("ron",))
REGIONS = (Region([_PRESET], Changchun, _MeldsArePaid, Wording(notes=_notes), _TEACHING, _SLANG, _FORM),)
