"""What the Hong Kong and Taiwanese games share: some words, patterns that add up, and the deal."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from scorer.model.errors import HandError
from scorer.model.facts import Fact, Settings
from scorer.model.hand import DEALER, Hand, Win
from scorer.model.payments import Transfer
from scorer.model.phrases import later
from scorer.notation import words as word
from scorer.notation.values import SEAT, choice
from scorer.notation.words import FLOWERS, NAMED, Flag, Word
from scorer.regions import flowers
from scorer.rules.base import Rules, Value
from scorer.rules.flow import Claim, PlainFlow, State, Step, head_bump
from scorer.rules.needs import View
from scorer.rules.options import DEALER_STAYS, START, AnyOption, Option, Options, false_win
from scorer.rules.patterns import Hit, Pattern, total_of
from scorer.text.language import tr

SHARED_DISCARD = Fact("shared-discard", False)  # a game says so when several win on one

# fmt: off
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
    SET_ASIDE = frozenset(flowers.ALL)
    PLAIN = "jihu"

    def _lacks_its_flowers(self, pattern: Pattern) -> bool:
        return not has_flowers(self.options) and flowers.are_counted_by(pattern.needs[:1])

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
            flowers.check_named(View(win, None, self.setup), self.patterns)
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
