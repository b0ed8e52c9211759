"""What the Hong Kong and Taiwanese games share: whose flowers are whose, patterns that add up, and the deal."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from scorer.model.errors import HandError
from scorer.model.facts import Fact, Settings
from scorer.model.hand import DEALER, Hand, Win
from scorer.model.payments import Transfer
from scorer.model.phrases import later
from scorer.model.tiles import FLOWERS as USUAL_FLOWERS
from scorer.model.tiles import SWAPPED_PLANTS
from scorer.notation import words as word
from scorer.notation.values import SEAT, choice
from scorer.notation.words import FLOWERS, NAMED, Flag, Word
from scorer.readings.outline import Outline, at_least
from scorer.regions.catalogue import Common
from scorer.regions.chinese import A_FLOWER, UNSAID, its_flowers, not_the_seats, of_flowers, which_flowers
from scorer.rules.base import Rules, Value, conflict
from scorer.rules.flow import Claim, PlainFlow, State, Step, head_bump
from scorer.rules.needs import Lack, Need, View
from scorer.rules.options import DEALER_STAYS, START, AnyOption, Option, Options, false_win
from scorer.rules.patterns import Hit, Pattern, total_of
from scorer.text.language import listed, local_name, tr

_SEASONS, _PLANTS = tuple(USUAL_FLOWERS[:4]), (*USUAL_FLOWERS[4:6], *SWAPPED_PLANTS)  # each from East's
_ALL = _SEASONS + _PLANTS


def knows_flowers(win: Win) -> bool:
    """Tiles show every flower, but `as:` says nothing of them."""
    return bool(win.tiles or win.flowers) or FLOWERS in win.facts


def _held(win: Win) -> tuple[int, ...]:
    return _ALL if win.flower_count == len(_ALL) else win.flowers


def _whole_sets(view: View) -> list[tuple[int, ...]]:
    if view.win.flower_count < 4 or "flower-set" not in view.in_force:
        return []
    return [four for four in (_SEASONS, _PLANTS) if set(four).issubset(_held(view.win))]


def counts_flowers(needs: Iterable[Need]) -> bool:
    return any("flowers" in need.outline.counts for need in needs)


NO_FLOWER = of_flowers(
    later("a hand without a single flower"), lambda v: not v.win.flower_count and knows_flowers(v.win), [0]
)
_WHOLE_SETS = of_flowers(
    later("all four seasons, or all four plants"), lambda view: len(_whole_sets(view)), at_least(4), which_flowers
)


def own_flower(wind_of: Callable[[Win], int]) -> Need:
    def count(view: View) -> int:
        held, wind, whole = _held(view.win), wind_of(view.win), _whole_sets(view)
        return sum(four[wind] in held and four not in whole for four in (_SEASONS, _PLANTS))

    def lack(view: View) -> Lack:
        has = its_flowers(view) if _held(view.win) else which_flowers(view)
        return not_the_seats(has, _ALL[wind_of(view.win) :: 4])

    return of_flowers(later("the seat's own flower, outside a whole set"), count, at_least(1), lack)


def win_on_flowers(id: str, flowers: int) -> Need:
    """Whoever shows a hand has played on, so tiles never meet this."""
    text = later("a win on {count} flowers with no hand, written `as:{name}`")
    values = {"count": flowers, "name": id}
    return Need(text, lambda view: view.names(id), values, NAMED, Outline(counts={"flowers": [flowers]}), lack=UNSAID)


def _check_named(view: View, patterns: Mapping[str, Pattern]) -> None:
    """The flower patterns in `as:` must fit the flowers given, and each other."""
    win, named = view.win, view.facts[NAMED]
    counted = [patterns[id] for id in dict.fromkeys(named) if id in patterns]
    if named.count("seat-flower") + named.count("flower-set") > 2:  # each set has one flower of the seat
        names = listed(local_name(each.names) for each in counted if each.id in ("seat-flower", "flower-set"))
        raise conflict(tr("No hand has these together: {names}. Take one out.", names=names))
    least = named.count("seat-flower") + 4 * named.count("flower-set")
    for pattern in counted if knows_flowers(win) else ():
        if any(pattern.id in other.excluded for other in counted):
            continue
        for need in (need for need in pattern.needs if "flowers" in need.outline.counts):
            fits = win.flower_count in need.outline.counts["flowers"]
            if pattern.id in ("seat-flower", "flower-set"):
                fits = need.test(view) != 0 if _held(win) else win.flower_count >= least
            if not fits:
                message = later("The flowers given do not make {name}. Mend `flowers:` or `as:`.")
                raise conflict(tr(message, name=local_name(pattern.names)))


SHARED_DISCARD = Fact("shared-discard", False)  # a game says so when several win on one

# fmt: off
OWN_FLOWER = Common("seat-flower", ("Own flower", "正花", "正花"), [A_FLOWER, own_flower(lambda win: win.seat)],
    later("Hold a season or plant with your seat's number, from East 1 to North 4; each counts."),
    ["[123m] 456p789s23s99p+4s tsumo seat:S flowers:2f", "[123m] 678m456p777s23s99p+4s seat:S flowers:2f"], spoken=True,
    most=2, aliases={"hongkong": "门花,本花,seat flower", "taiwan": "花台,门花,本花,seat flower"})
FLOWER_SET = Common("flower-set", ("Flower set", "一台花", "一台花"), [A_FLOWER, _WHOLE_SETS],
    later("Hold all four seasons, or all four plants."),
    ["[123m] 456p789s23s99p+4s flowers:1234f", "[123m] 678m456p777s23s99p+4s flowers:1234f"], spoken=True, most=2,
    names={"taiwan": ("Flower set", "花杠", "花槓")},
    aliases={"hongkong": "一枱花,一套花,花杠,台花", "taiwan": "一台花,春夏秋冬,梅兰菊竹,梅兰竹菊"})

WORDS = (
    word.FLOWERS,
    Flag("deal-in", word.RON.help, "出铳 放枪 出冲", word.RON.true),
    Word[int | None]("deal-in", word.FROM.help, "出铳 放枪 出冲", SEAT, None, derive=word.FROM.being),
    Flag("tianhu", word.TENHOU.help, "天糊", word.TENHOU.true),
)

TILES = Option("tiles", 144, choice(144, 136), later("the tiles in the set: 136 has no flowers"))
LENGTH = Option("length", "full", choice("full", "hanchan", "east"), later("a game of four round winds, two or one"))
WINNERS = Option("winners", 1, choice(1, 3),
                 later("how many may win on one discard; the discarder alone pays several"), "‡")
# fmt: on
OF_A_GAME: tuple[AnyOption, ...] = (DEALER_STAYS, LENGTH, WINNERS)

LABELS = {"full": later("Full"), "hanchan": later("East and South"), "east": later("East only")}  # of `length`
LABELS |= {"both": later("Win or draw"), "win": later("A win"), "never": later("Never")}  # of `dealer-stays`


def before_the_cap(value: Value) -> int:
    return total_of(value.hits) if value.hits else value.base


def has_flowers(options: Options) -> bool:
    return options[TILES] == 144


class AddingRules(Rules):
    FALSE_WIN = false_win(None)
    SET_ASIDE = frozenset(_ALL)
    PLAIN = "jihu"

    def _lacks_its_flowers(self, pattern: Pattern) -> bool:
        return not has_flowers(self.options) and counts_flowers(pattern.needs[:1])

    def _under_options(self, pattern: Pattern) -> Pattern | None:
        return None if self._lacks_its_flowers(pattern) else super()._under_options(pattern)

    def _sought(self, closed: bool) -> Iterable[Hit]:
        """A house's value turns a pattern on, but cannot bring back the flowers."""
        return (hit for hit in super()._sought(closed) if not self._lacks_its_flowers(hit.pattern))

    def check_tiles(self, hand: Hand) -> tuple[int, ...]:
        if not has_flowers(self.options) and (hand.words.facts[FLOWERS] or not self.SET_ASIDE.isdisjoint(hand.tiles)):
            message = tr("With `tiles:136` there are no flowers. Take them out, or the option.")
            raise HandError("tile-not-in-set", message)
        return ()

    def check(self, win: Win) -> None:
        if NAMED in win.facts:
            _check_named(View(win, None, self.setup), self.patterns)
        elif win.tiles and not win.flowers and FLOWERS not in win.facts and has_flowers(self.options):
            win.assumed += (f"{FLOWERS.name}:0",)


_ROUND_WINDS = {"full": 4, "hanchan": 2, "east": 1}


class RoundsFlow(PlainFlow):
    GAME_OPTIONS: tuple[AnyOption, ...] = (START, *OF_A_GAME)
    SEVERAL_WINNERS = True

    def dealer_stays(self, state: State, winners: Sequence[int]) -> bool:
        after = self.options[DEALER_STAYS]
        return after != "never" and (DEALER in winners if winners else after == "both")

    def context(self, state: State, claims: Sequence[Claim]) -> list[Settings]:
        return [SHARED_DISCARD.being(len(claims[: self.options[WINNERS]]) > 1) for _ in claims]

    def won(self, state: State, claims: Sequence[Claim], paid: Sequence[Sequence[Transfer]]) -> Step[State]:
        most = self.options[WINNERS]
        step = super().won(state, claims[:most], paid[:most])
        return step._replace(notes=(head_bump(claims),)) if len(claims) > most else step

    def moved_on(self, state: State, winners: Sequence[int]) -> State:
        after = state.next_deal(self.dealer_stays(state, winners))
        return replace(after, finished=after.passes >= self.length())

    def length(self) -> int:
        return self.players * _ROUND_WINDS[self.options[LENGTH]]
