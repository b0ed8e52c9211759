"""What a rule set is. A region subclasses `Rules`, fills in the declarations, and says how it pays."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar

from scorer.amounts import Amount, shown
from scorer.errors import HandError
from scorer.hand import Hand, Meld, Win
from scorer.notation.vocabulary import Vocabulary
from scorer.notation.words import COMMON_WORDS, Word
from scorer.readings.search import readings_of
from scorer.readings.shapes import Forms, Reading
from scorer.rules.declarations import Chart, Dropped, Hit, Option, Pattern, Preset, Requirement, Slip, Transfer, Value
from scorer.rules.flow import Flow
from scorer.rules.patterns import as_word, check_exclusions, hits_of, named_hits, without_excluded
from scorer.rules.view import View
from scorer.text.language import later, tr, tr_n

_REMEMBERED_VARIANTS = 64

DrillWords = tuple[tuple[float, str], ...]
RARE_WINS = ((0.03, "rinshan"), (0.003, "chankan"), (0.01, "wall-end"), (0, "tenhou"), (0, "chiihou"), (0, "renhou"))


class Rules:
    """One rule set, with its options and pattern values fixed."""

    PLAYERS: ClassVar[int] = 4
    ASSUMES_SELF_DRAW: ClassVar[bool] = False
    CHOW_FROM_ANYONE: ClassVar[bool] = False
    PAYS_KONGS: ClassVar[bool] = False
    TAKES_NAMED_PATTERNS: ClassVar[bool] = True  # `as:`
    SET_ASIDE: ClassVar[frozenset[int]] = frozenset()  # the kinds that are flowers
    BONUS: ClassVar[frozenset[str]] = frozenset()  # patterns that add to a win, but cannot make one
    FLOW: ClassVar[type[Flow]] = Flow
    UNIT: ClassVar[str] = later("Fan")  # heads the column of pattern values

    WORDS: ClassVar[tuple[Word, ...]] = ()
    OPTIONS: ClassVar[tuple[Option, ...]] = ()
    PATTERNS: ClassVar[tuple[Pattern, ...]] = ()
    REQUIREMENTS: ClassVar[tuple[Requirement, ...]] = ()

    CHARTS: ClassVar[tuple[Chart, ...]] = ()
    # For practice problems: the chance of some words. `study/problems.py` fills in {tile}, {other} and the like.
    DRILL_WORDS: ClassVar[DrillWords] = RARE_WINS

    def __init_subclass__(cls) -> None:
        check_exclusions(cls.PATTERNS)

    def __init__(
        self,
        preset: Preset,
        users: Callable[[str], Sequence[str]],
        options: Mapping[str, Any] = {},
        values: Mapping[str, int | None] = {},
    ) -> None:
        """`values` are a house's own, by pattern id (`ID-open` for an open hand's); None turns a pattern off."""
        self.preset = preset
        self.name = preset.name
        self._users = users
        self._variants: dict[object, Rules] = {}
        self.options: Mapping[str, Any] = {
            **{option.name: option.default for option in self.OPTIONS},
            **preset.options,
            **options,
        }
        self.house_values = values
        declared = (self._valued(pattern) for pattern in self.PATTERNS)
        self.patterns = {pattern.id: pattern for pattern in declared if pattern}  # those in force
        self.forms = self.winning_forms()
        self.tiles = self.tile_set()
        self.words = self.all_words()
        self.tile_facts = self._facts_with_role("tiles")
        self.visible_facts = self._facts_with_role("visible tiles")
        self.loser_facts = self._facts_with_role("losers")
        self.value_facts = frozenset(self._facts_with_role("value"))

    def _facts_with_role(self, role: str) -> tuple[str, ...]:
        return tuple(word.fact or word.name for word in self.words if word.role == role)

    def _valued(self, declared: Pattern) -> Pattern | None:
        pattern = self.under_options(declared)
        if declared.id in self.house_values:
            value = self.house_values[declared.id]
            if value is None:
                return None
            pattern = (pattern or declared)._replace(value=value)
            if declared.open_value:  # an open hand keeps its discount
                pattern = pattern._replace(open_value=max(value - declared.value + declared.open_value, 0))
        if pattern and f"{declared.id}-open" in self.house_values:
            return pattern._replace(open_value=self.house_values[f"{declared.id}-open"] or 0)
        return pattern

    def variant(self, options: Mapping[str, Any] = {}, values: Mapping[str, int | None] = {}) -> "Rules":
        key = (*options.items(), None, *values.items())
        if key not in self._variants:
            if len(self._variants) >= _REMEMBERED_VARIANTS:
                self._variants.clear()
            self._variants[key] = type(self)(
                self.preset, self._users, {**self.options, **options}, {**self.house_values, **values}
            )
        return self._variants[key]

    def all_words(self) -> tuple[Word, ...]:
        naming = (as_word(self.name, self.PATTERNS),) if self.TAKES_NAMED_PATTERNS else ()
        return (*COMMON_WORDS, *self.WORDS, *naming)

    def vocabulary_with(self, more: Iterable[Word]) -> Vocabulary:
        options = (Word(option.name, option.help, value=option.kind) for option in self.OPTIONS)
        return Vocabulary(self.name, (*self.words, *options, *more), self._users)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return self.vocabulary_with(())

    # What the options decide

    def under_options(self, pattern: Pattern) -> Pattern | None:
        """The pattern as the options leave it, or None if they turn it off."""
        return pattern

    def wanted_instead(self, pattern: str, value: int) -> str:
        """What a house's value must be, if this one makes no sense in the game."""
        return ""

    def winning_forms(self) -> Forms:
        return Forms()

    def tile_set(self) -> frozenset[int]:
        return self.forms.kinds | self.SET_ASIDE

    # Checks of the region's own. Each raises HandError.

    def wild(self, facts: Mapping[str, Any]) -> int | None:
        wild: tuple[int] | None = facts.get("wild")
        return wild[0] if wild else None

    def check_tiles(self, hand: Hand, facts: Mapping[str, Any]) -> None:
        """`tile-not-in-set` and `bad-meld`."""

    def also_visible(self, facts: Mapping[str, Any]) -> tuple[int, ...]:
        """Tiles that the words count without naming, such as `kita:2`."""
        return ()

    def likely_discarder(self, facts: Mapping[str, Any]) -> int | None:
        return None

    def can_draw_replacement(self, win: Win) -> bool:
        """Whether something other than a kong can lead to `rinshan`."""
        return False

    def check(self, win: Win) -> None:
        """`conflict`, then `missing`."""

    def check_furiten(self, win: Win) -> None:
        """`furiten`, other than by the word `passed`."""

    def shortfall(self, value: Value) -> HandError | None:
        """`no-yaku` or `below-minimum`."""
        return None

    # From a win to its value

    def readings(self, win: Win) -> Iterable[Reading]:
        return readings_of(win, self.forms)

    def view(self, win: Win, reading: Reading | None) -> View:
        return View(win, reading, self)

    def held(self, view: View) -> list[Hit]:
        """Every pattern that holds, before any excludes another."""
        if view.reading is None:
            return named_hits(view, self.patterns)
        return [
            hit
            for pattern in self.patterns.values()
            if (outcome := pattern.holds(view))
            for hit in hits_of(pattern, outcome)
        ]

    def select(self, held: list[Hit]) -> tuple[list[Hit], list[Dropped]]:
        return without_excluded(held)

    def value(self, view: View, hits: list[Hit], dropped: list[Dropped]) -> Value:
        raise NotImplementedError

    def judge(self, win: Win, reading: Reading | None) -> Value:
        view = self.view(win, reading)
        hits, dropped = self.select(self.held(view))
        value = self.value(view, hits, dropped)
        for need in self.REQUIREMENTS:
            if (reading or not need.needs_tiles) and not need.met(view):
                value = value._replace(unmet=(*value.unmet, need))
        return value

    def values(self, win: Win) -> list[Value]:
        """The value of every reading."""
        if not win.tiles:
            return [self.judge(win, None)]
        return [self.judge(win, reading) for reading in self.readings(win)]

    def contenders(self, win: Win) -> list[Value]:
        """Values among which the best is sure to be."""
        return self.values(win)

    # From a value to what the table sees

    def transfers(self, value: Value) -> list[Transfer]:
        raise NotImplementedError

    def side_transfers(self, melds: Sequence[Meld], facts: Mapping[str, Any]) -> list[Transfer]:
        """What is paid even when nobody wins. Each meld has its owner."""
        return []

    def working(self, value: Value) -> list[str]:
        """The arithmetic from the patterns to the payments, a line a step."""
        return []

    def worth(self, value: Value) -> str:
        """The value in a few words, such as `3 han 40 fu`. Empty where only the payments say it."""
        return "" if value.fan is None else tr("{fan} fan", fan=value.fan)

    def points_text(self, points: Amount) -> str:
        return tr_n("{amount} point", "{amount} points", 1 if points == 1 else 2, amount=shown(points))

    def stated(self, value: Value) -> list[str]:
        """The value as the words that state it, if any do."""
        return [] if value.fan is None else [f"{value.fan}fan"]

    def slips(self, value: Value) -> Iterable[Slip]:
        """The region's own mistakes. Missed patterns, caps and readings are tried for every region."""
        return ()

    def notes(self, value: Value) -> list[str]:
        if value.view.win.others and not self.PAYS_KONGS:
            return [tr("Kongs are not paid under these rules.")]
        return []
