"""A preset of a region with its options fixed. This is what the rest of the package holds and passes on."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from scorer.model.errors import SettingError
from scorer.model.facts import Key
from scorer.model.hand import Hand
from scorer.model.tiles import DRAGONS, SWAPPED_PLANTS
from scorer.notation.vocabulary import Vocabulary
from scorer.notation.words import COMMON_WORDS, WILD, AnyWord, in_chinese
from scorer.rules.base import Value
from scorer.rules.options import PLAYERS, AnyOption, Source
from scorer.rules.patterns import naming_words
from scorer.rules.region import Preset, Region
from scorer.text.language import tr

if TYPE_CHECKING:
    from scorer.rules.flow import AnyFlow

_Changes = tuple[tuple[str, object], ...]
_HouseValues = tuple[tuple[str, int | None], ...]


class RuleSet:
    def __init__(
        self,
        region: Region,
        preset: Preset,
        users: Callable[[str], Sequence[str]],
        options: Mapping[str, object] = {},
        house_values: Mapping[str, int | None] = {},
    ) -> None:
        """`users` names the rule sets that know a word."""
        self._region, self.preset, self._users = region, preset, users
        self.name = preset.name
        # By name, as a user gives them. A rule reads `scoring.options`, which is typed.
        self.options = {**{option.name: option.default for option in region.rules.OPTIONS}, **preset.options, **options}
        self.house_values = house_values
        self.scoring = region.rules(self.options, house_values)
        self.wording, self.teaching = region.wording, region.teaching
        self.slang, self.form = region.slang, region.form
        self.patterns, self.forms = self.scoring.patterns, self.scoring.forms
        self.size = self.forms.size
        fewest, most = self.scoring.FEWEST_PLAYERS or self.scoring.PLAYERS, self.scoring.PLAYERS
        if most == PLAYERS.default and PLAYERS in self.scoring.options:
            fewest = min(map(int, PLAYERS.kind.choices))
        self.table_sizes = range(fewest, most + 1)
        self.table_size_text = f"{fewest}-{most}" if fewest < most else str(most)

    def __format__(self, spec: str) -> str:
        return in_chinese(self.name, *self.preset.names[1:])

    def require_hands(self) -> None:
        """For whatever scores or deals a hand."""
        if not self.scoring.SCORES_HANDS:
            message = tr(
                "{rules} only keeps a game's score, and knows no hands. Use `scorer game play`, or other rules.",
                rules=self,
            )
            raise SettingError("not-allowed", message)

    def variant(self, options: Mapping[str, object] = {}, values: Mapping[str, int | None] = {}) -> "RuleSet":
        return _variant(self, tuple(options.items()), tuple(values.items())) if options or values else self

    def source_of(self, option: AnyOption) -> Source:
        return self.preset.sources.get(option.name, option.source)

    @cached_property
    def flow(self) -> "AnyFlow":
        return self._region.flow(self.scoring)

    @cached_property
    def words(self) -> tuple[AnyWord, ...]:
        naming = naming_words(self, self.scoring.PATTERNS, self.scoring.COMPOUNDS)
        return (*COMMON_WORDS, *self.scoring.WORDS, *naming) if self.scoring.SCORES_HANDS else self.scoring.WORDS

    @cached_property
    def earners(self) -> frozenset[Key]:
        """The words that patterns count, and the wild."""
        needs = (need for pattern in self.patterns.values() for need in pattern.needs)
        return frozenset([WILD, *(key for need in needs for key in (need.word, *need.reads) if key)])

    def stated(self, value: Value) -> list[str]:
        """In notation. Nothing in a game that counts fan but has no word for them, and so takes only `as:`."""
        words = self.wording.stated(value)
        return words if all(map(self.vocabulary.reads, words)) else []

    def lacks_value(self, hand: Hand) -> bool:
        """Whether it has neither a hand's tiles nor a whole value, and so may be speech: `riichi 40fu`, `中 30符`."""
        if hand.tiles:
            are_names = len(set(hand.tiles)) == len(hand.tiles) and all(DRAGONS >> tile & 1 for tile in hand.tiles)
            return are_names and not hand.melds and hand.winning is None
        return all(said.word.role != "value" or said.word.name in self.slang.qualifiers for said in hand.words)

    def vocabulary_with(self, more: Iterable[AnyWord]) -> Vocabulary:
        options = (option.word for option in self.scoring.OPTIONS)
        swaps_plants = self.scoring.SET_ASIDE.issuperset(SWAPPED_PLANTS)
        return Vocabulary(self, (*self.words, *options, *more), self._users, swaps_plants)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return self.vocabulary_with(())


@lru_cache(maxsize=256)
def _variant(base: RuleSet, options: _Changes, values: _HouseValues) -> RuleSet:
    changed = base.options | dict(options), {**base.house_values, **dict(values)}
    return RuleSet(base._region, base.preset, base._users, *changed)
