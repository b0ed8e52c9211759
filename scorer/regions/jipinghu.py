"""Guangdong jipinghu 鸡平胡: the highest pattern, small additions up to a cap, and liability."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from scorer.model.errors import HandError
from scorer.model.facts import Key, Settings
from scorer.model.hand import Hand, Meld, Said, Win
from scorer.model.payments import Settlement
from scorer.model.phrases import later
from scorer.model.tiles import EAST, WHITE
from scorer.notation import words as word
from scorer.notation.values import COUNT
from scorer.notation.words import CHANKAN, FAN, LEDGER, ON_DISCARD, Flag, Word
from scorer.readings.outline import Outline
from scorer.regions import birds, chinese
from scorer.regions import catalogue as common
from scorer.rules import needs as need
from scorer.rules.base import Rules, Value, conflict, not_both
from scorer.rules.flow import Claim, Ladder, State, Step, usual_lines
from scorer.rules.kongs import KongFlow, Ledger
from scorer.rules.lines import DRAW, LineKind, MeldForm
from scorer.rules.needs import Need, View, said
from scorer.rules.options import MINIMUM, PLAYERS, START, Option, staked
from scorer.rules.patterns import Chosen, Dropped, Hit, Pattern, only_highest, total_of
from scorer.rules.region import RARE_WINS, FormLayout, Preset, Region, Slang, Wording
from scorer.text.display import seat_name
from scorer.text.language import phrase, tr

_STANDS_ALONE = 4  # fan

TRIPLE = Flag("triple", later("three players won on this discard"), "一炮三响", ON_DISCARD)
PAO = Word("pao", later("on a self-draw, the seat that is liable, or none"), "包", chinese.SEAT_OR_NONE, None, "losers")
CAP = Option("cap", 3, COUNT, later("the most fan for a hand with no pattern of 4 or more"))
SEVEN_PAIRS = Option("seven-pairs", None, chinese.FAN_OR_OFF, later("the fan for seven pairs, if it may win"))

_TWELVE = MeldForm("twelve", Key("twelve"), later("Twelve tiles down"), "十二张 十二张落地", "needed", has_tiles=False)
_ADVICE = later("When a player feeds another's fourth open meld, write NAME:twelve@FEEDER.")
_TWELVE_LINE = LineKind("twelve", "kongs", _TWELVE.title, _ADVICE, aliases="十二张 十二張", forms=(_TWELVE,))

_SETS_OR_PAIRS = Need(later("sets or pairs"), lambda v: v.form != "orphans", outline=Outline(["sets", "seven-pairs"]))


def _pungs_and(id: str, needs: Sequence[Need]) -> list[Need]:
    return [need.ALL_PUNGS.or_named("pengpeng"), *(each.or_named(id) for each in needs)]


# fmt: off
HANDS = tuple(replace(pattern, source="†") for pattern in common.table("usual", [
    Pattern("jihu", 0, ("Chicken hand", "鸡胡", "鶏胡"), [],
        later("Any complete hand whose tiles make no higher pattern."), ["[123m] 456p777s23s99p+4s"], spoken=True),
    common.ALL_CHOWS.worth(1),
    common.ALL_PUNGS.worth(2),
    common.HALF_FLUSH.worth(2),
    common.FULL_FLUSH.worth(4),
    Pattern("hunpeng", 4, ("Half flush pungs", "混碰", "混碰"), _pungs_and("hunyise", need.HALF_FLUSH),
        later("Every set is three or four alike, in one suit together with winds or dragons."),
        ["[222m] [777m] 333z88m44z+8m"], spoken=True),
    Pattern("qingpeng", 5, ("Full flush pungs", "清碰", "清碰"), _pungs_and("qingyise", need.FULL_FLUSH),
        later("Every set is three or four alike, and every tile is of one suit."), ["[222m] [777m] 444m88m99m+8m"],
        spoken=True),
    common.TERMINALS_AND_HONOURS.worth(5, needs=[*need.TERMINALS_AND_HONOURS, _SETS_OR_PAIRS]),
    common.LITTLE_THREE_DRAGONS.worth(5),
    common.LITTLE_FOUR_WINDS.worth(5),
    common.ALL_HONOURS.worth(6),
    common.ALL_TERMINALS.worth(6),
    common.BIG_THREE_DRAGONS.worth(6),
    common.BIG_FOUR_WINDS.worth(6),
    common.NINE_GATES.worth(6),
    common.THIRTEEN_ORPHANS.worth(6),
    common.HEAVENLY_HAND.worth(6),
    common.FIRST_DRAW.worth(6),
    common.DEALERS_FIRST_DISCARD.worth(6),
    common.SEVEN_PAIRS.worth(0, set_by=SEVEN_PAIRS),
]))
ADDITIONS = common.table("usual", [
    common.SELF_DRAWN.worth(1),
    common.NO_OPEN_MELD.worth(1),
    common.SEAT_WIND.worth(1),
    common.ROUND_WIND.worth(1),
    common.DRAGON_PUNG.worth(1),
])
# The value of each is the fan that it lifts a hand to: the cap, unless a house says less.
LIFTS = common.table("usual", [
    common.REPLACEMENT_TILE.worth(3, set_by=CAP),
    common.LAST_DRAW.worth(3, set_by=CAP),
    common.ROBBING_A_KONG.worth(3, set_by=CAP),
    Pattern("triple", 3, ("Three winners", "一炮三响", "一炮三響"), [said(TRIPLE)],
        later("All three other players win on the same discard."), ["[123m] 456p777s23s99p+4s triple from:W"],
        spoken=True, implies=ON_DISCARD, set_by=CAP),
])
# fmt: on
_HAND_ORDER = {pattern.id: index for index, pattern in enumerate(HANDS)}
_LIFT_IDS = frozenset(pattern.id for pattern in LIFTS)


def _fed_first(win: Win) -> dict[int | None, int | None]:
    """By feeder, whose fourth meld they fed first in this hand. They are liable to nobody else (包先不包后)."""
    return {entry.kong.feeder: entry.kong.owner for entry in reversed(win.facts[LEDGER])}


def _liable_melds(win: Win) -> dict[Meld, str]:
    """The melds whose feeder would pay a self-draw alone, earliest first, each with the reason."""
    opened, found = [meld for meld in win.melds if meld.is_open], {}
    for kinds in (range(WHITE, 34), range(EAST, WHITE)):
        if len(sets := [meld for meld in opened if meld.tiles[0] in kinds]) == len(kinds):
            found[sets[-1]] = later("{seat} fed the last set of dragons or winds, and pays all the shares.")
    fed_first = _fed_first(win)
    if win.seat in fed_first.values():  # which was before any meld that the win shows
        return {entry.kong: chinese.FED_THE_FOURTH for entry in win.facts[LEDGER] if entry.kong.owner == win.seat}
    is_recorded = any(entry.kong.owner == win.seat for entry in win.facts[LEDGER])
    if len(opened) == 4 and not is_recorded and chinese.feeder_of(opened[-1], win) not in fed_first:
        found[opened[-1]] = chinese.FED_THE_FOURTH
    if kong := chinese.kong_behind_rinshan(win):
        found[kong] = chinese.FED_THE_KONG
    # Of two like chows, the later is the fourth meld.
    return {meld: found[meld] for meld in reversed(dict.fromkeys(reversed(win.melds))) if meld in found}


class Jipinghu(Rules):
    RENHOU_IS_THE_DEALERS = True
    WORDS = (word.WILD, FAN, TRIPLE, PAO, *birds.WORDS)
    OPTIONS = chinese.table_options(CAP, MINIMUM, SEVEN_PAIRS, *birds.OPTIONS)
    PATTERNS = HANDS + ADDITIONS + LIFTS

    def check(self, win: Win) -> None:
        birds.hits_of(win, self.options)
        if TRIPLE in win.facts and self.PLAYERS < 4:
            raise not_both(TRIPLE, f"{PLAYERS.word}:{self.PLAYERS}")

    def select(self, held: list[Hit]) -> Chosen:
        hits, dropped = only_highest([hit for hit in held if hit.pattern.id in _HAND_ORDER])
        dropped = [each for each in dropped if each.hit.value]
        extras = [hit for hit in held if hit.pattern.id not in _HAND_ORDER]
        if hits and hits[0].value >= _STANDS_ALONE:
            return hits, dropped + [Dropped(hit, hits[0].pattern) for hit in extras]
        for hit in extras:
            if hit.pattern.id in _LIFT_IDS:
                hit = hit._replace(value=max(hit.value - total_of(hits), 0))
            hits.append(hit)
        return hits, dropped

    def value(self, view: View, hits: list[Hit], dropped: list[Dropped]) -> Value:
        hand = next((hit for hit in hits if hit.pattern.id in _HAND_ORDER), None)
        cap = None if hand and hand.value >= _STANDS_ALONE else self.options[CAP]
        value = chinese.added_up(view, hits, dropped, cap)
        order = (hand.value, _HAND_ORDER[hand.pattern.id]) if hand else ()
        return value._replace(rank=(hand is not None or FAN in view.facts, value.fan or 0, *order))

    def shortfall(self, value: Value) -> HandError | None:
        if value.fan is not None and value.fan < self.options[MINIMUM]:
            return chinese.too_few_fan(value.fan, self.options[MINIMUM])
        return chinese.unless_it_counts(value.rank[0])

    def pay(self, value: Value) -> Settlement:
        win = value.view.win
        amount, working = chinese.one_share(value, win.discarder is None or CHANKAN in win.facts)
        if any(hit.pattern.id in _LIFT_IDS and hit.value for hit in value.hits):
            working.insert(-1, phrase("The way of winning lifts the hand to {fan} fan.", fan=value.fan))
        liable, why = chinese.liable_for_all(win, PAO, _liable_melds(win))
        payers = chinese.payers_of(win) if liable is None else win.losers
        due = [staked(payer, win.seat, amount, self.options) for payer in payers]
        shares, steps = chinese.settled(due, working, liable, why)
        return Settlement((*shares, *birds.for_hits(shares, win, self.options)), steps)


class _SeveralWinners(KongFlow[State]):
    STATE = State
    LINES = (DRAW, _TWELVE_LINE)
    KONG_LINE = _TWELVE_LINE
    SEVERAL_WINNERS = True
    GAME_OPTIONS = (START,)
    LADDER = Ladder(range(7), "{}fan")
    EXAMPLES = (
        *usual_lines("3fan", "as:pengpeng", "1fan"),
        ("{0}:twelve@{1}", later("a fourth open meld, and who fed it")),
    )

    def entered(self, state: State, hand: Hand, seat: int | None = None) -> Ledger:
        """No kong is paid, so it holds only who fed whom."""
        ledger = super().entered(state, hand._replace(melds=tuple(m for m in hand.melds if not m.tiles)), seat)
        for owner in range(self.players):
            if len(ledger.places_of(owner)) > 1:
                raise conflict(tr("{seat}'s fourth open meld is already written.", seat=seat_name(owner)))
        return ledger

    def before_win(self, state: State, claim: Claim) -> tuple[Step[State], Hand]:
        ledger = self.entered(state, claim.hand, claim.seat)
        hand = claim.hand._replace(melds=tuple(meld for meld in claim.hand.melds if meld.tiles))
        if hand.tiles and ledger.places_of(claim.seat) and sum(m.is_open for m in hand.melds if m.owner is None) < 4:
            message = later("{seat} has four open melds in this hand. Write them among the tiles.")
            raise conflict(tr(message, seat=seat_name(claim.seat)))
        recorded = Said("", LEDGER, LEDGER.being(tuple(ledger.entries)))
        return Step(self.posted(state, ledger)), hand.saying([*hand.words, recorded])

    def context(self, state: State, claims: Sequence[Claim]) -> list[Settings]:
        return [TRIPLE.true if len(claims) == 3 else () for _ in claims]


def _notes(value: Value) -> Iterator[str]:
    yield from birds.notes(value)
    yield from chinese.notes_on_payers(value.view.win, PAO, _liable_melds(value.view.win))


_TEACHING = chinese.teaching_fan([chinese.by_fan(range(7))], (*RARE_WINS, (0.005, "triple")))
_PRESET = Preset("jipinghu", ("Guangdong jipinghu", "鸡平胡", "鶏平胡"))
_FORM = FormLayout("", "stake minimum cap")
_SLANG = Slang(
    {
        **birds.SAYINGS,
        "rinshan": "杠爆, 杠暴",
        "birds": birds.SAYINGS["birds"] + ", 买马, 马, horse, horses",
        "as:dragon": "红中, 发财, 白板, 番子, 箭牌, dragon, dragons, dragon pung, red dragons, green dragons, "
        "white dragons",
        "as:seat-wind": "自风, 本风, 位风, 正风, 本门风, 自己风, own wind",
        "as:round-wind": "场风, 风圈, prevailing wind",
        "as:seat-wind,round-wind": "双风, 连风, double wind",
    },
    counts={"hits": "birds"},
    liable=("chankan", "rinshan", "triple"),
)
REGIONS = (Region([_PRESET], Jipinghu, _SeveralWinners, Wording(notes=_notes), _TEACHING, _SLANG, _FORM),)
