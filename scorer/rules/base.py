"""What scoring needs of a game. A region subclasses `Rules`, fills in the declarations, and says how it pays."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import ClassVar, NamedTuple

from scorer.model.amounts import Amount
from scorer.model.errors import HandError, Impossible
from scorer.model.facts import Facts
from scorer.model.hand import Hand, Meld, Win
from scorer.model.memo import remembered
from scorer.model.payments import Settlement, Transfer
from scorer.model.tiles import EAST
from scorer.notation.words import NAMED, WILD, AnyWord
from scorer.notation.writer import write_meld
from scorer.readings.search import readings_of
from scorer.readings.shapes import Forms, Reading
from scorer.rules.needs import Setup, View
from scorer.rules.options import FEES, PLAYERS, SUITS, AnyOption, FalseWin, Options, false_win
from scorer.rules.patterns import Chosen, Dropped, Finder, Hit, Pattern, Requirement, named_hits, without_excluded
from scorer.text.display import draw
from scorer.text.language import sentences, tr


class Value(NamedTuple):
    """What one reading is worth."""

    rank: tuple[Amount, ...]  # of two readings, the greater is taken
    view: View
    hits: list[Hit]
    dropped: list[Dropped]
    base: int  # the number that the payments are worked out from
    fan: int | None = None
    limit: str | None = None
    fu: int | None = None
    fu_items: tuple[Hit, ...] = ()
    unmet: tuple[Requirement, ...] = ()


class Rules:
    """A game's scoring, with its options and pattern values fixed."""

    PLAYERS = 4  # unless an option says fewer
    FEWEST_PLAYERS: ClassVar[int | None] = None  # where a table need not be full
    SCORES_HANDS: ClassVar[bool] = True  # or else it is only for game files
    ASSUMES_SELF_DRAW: ClassVar[bool] = False
    CHOW_FROM_ANYONE: ClassVar[bool] = False
    PASSING_BARS_SELF_DRAW: ClassVar[bool] = False  # `passed`
    RENHOU_IS_THE_DEALERS: ClassVar[bool] = False  # so that the dealer is assumed to have discarded
    EXCLUDED_STILL_HOLD: ClassVar[bool] = False  # so that `as:` is held to them too
    PAYS_KONGS: ClassVar[bool] = False
    FALSE_WIN: ClassVar[FalseWin] = false_win(8, source="‡")
    SET_ASIDE: ClassVar[frozenset[int]] = frozenset()  # the kinds that are flowers
    BONUS: ClassVar[frozenset[str]] = frozenset()  # patterns that add to a win, but cannot make one
    PLAIN: ClassVar[str] = ""  # a pattern that is listed only when no other is
    MULTIPLIERS: ClassVar[tuple[str, ...]] = ()  # patterns whose value multiplies the payment
    USUAL_WILD: ClassVar[int | None] = None

    FORMS: ClassVar[Forms] = Forms(four_alike=True)
    WORDS: ClassVar[tuple[AnyWord, ...]] = ()
    OPTIONS: ClassVar[tuple[AnyOption, ...]] = ()
    PATTERNS: ClassVar[tuple[Pattern, ...]] = ()
    COMPOUNDS: ClassVar[Mapping[str, str]] = {}  # what players call several patterns together, and their ids
    REQUIREMENTS: ClassVar[tuple[Requirement, ...]] = ()

    def __init_subclass__(cls) -> None:
        cls.OPTIONS = tuple(dict.fromkeys((*cls.OPTIONS, *cls.FALSE_WIN, *FEES)))  # which every game has
        ids = [pattern.id for pattern in cls.PATTERNS]
        unknown = {id for pattern in cls.PATTERNS for id in pattern.excluded if id not in ids}
        if wrong := unknown or {id for id in ids if ids.count(id) > 1}:  # a misspelt id would quietly exclude nothing
            raise ValueError(f"unknown or repeated pattern ids: {wrong}")

    def __init__(self, options: Mapping[str, object], values: Mapping[str, int | None]) -> None:
        """`values` are a house's own, by pattern id (`ID-open` for an open hand's); None turns a pattern off."""
        self.options = Options({option: options.get(option.name, option.default) for option in self.OPTIONS})
        valued = (_with_house_value(each, self._under_options(each), values) for each in self.PATTERNS)
        self.patterns = {pattern.id: pattern for pattern in valued if pattern}  # those in force
        special = frozenset(each.allows for each in self.patterns.values() if each.allows)
        kinds = frozenset(kind for kind in self.FORMS.kinds if kind >= EAST or "mps"[kind // 9] in self.options[SUITS])
        self.forms = self.FORMS._replace(special=special, kinds=kinds)
        if PLAYERS in self.options:
            self.PLAYERS = self.options[PLAYERS]
        self.tiles = self.forms.kinds | self.SET_ASIDE
        self.setup = Setup(self.options, self.forms, frozenset(self.patterns))
        self._finder: Callable[[bool], Finder] = remembered(lambda closed: Finder(self._sought(closed)))

    def _under_options(self, pattern: Pattern) -> Pattern | None:
        """The pattern as the options leave it, or None if they turn it off."""
        setting = pattern.set_by(self.options) if pattern.set_by else True
        if setting is None or isinstance(setting, bool):
            return pattern if setting else None
        return replace(pattern, value=setting)

    def wanted_instead(self, pattern: str, value: int) -> str:
        """What a house's value must be, if this one makes no sense in the game."""
        pays_nothing = not value and pattern in self.MULTIPLIERS  # a house that writes 0 means "no bonus"
        return tr("1 or more, since it multiplies the payment, or false") if pays_nothing else ""

    # From a hand to a win. The checks raise HandError.

    def wild(self, facts: Facts) -> int | None:
        return facts[WILD][0] if WILD in facts else self.USUAL_WILD

    def check_tiles(self, hand: Hand) -> tuple[int, ...]:
        """`tile-not-in-set` and `bad-meld`. Returns the tiles that the words count without naming, as `kita:2` does."""
        return ()

    def can_draw_replacement(self, win: Win) -> bool:
        """Whether something other than a kong can lead to `rinshan`."""
        return False

    def check(self, win: Win) -> None:
        """`conflict`, then `missing`."""

    def check_possible(self, win: Win) -> None:
        """`Impossible`, for what has an amount all the same. A new check goes here, so that stored games open."""

    def claimed(self, win: Win) -> list[Pattern]:
        """What one hand must be able to have together: those in `as:`, and any that follow from the line."""
        return [self.patterns[id] for id in win.facts[NAMED] if id in self.patterns]

    def check_furiten(self, win: Win) -> None:
        """`furiten`, other than by the word `passed`."""

    # From a win to its value and its payments

    def readings(self, win: Win) -> Iterable[Reading]:
        return readings_of(win, self.forms)

    def _sought(self, closed: bool) -> Iterable[Hit]:
        """The patterns to look for in a reading, each at its value."""
        return (Hit(pattern, pattern.value) for pattern in self.patterns.values())

    def held(self, view: View) -> list[Hit]:
        """Every pattern that holds, before any excludes another."""
        return self._finder(view.closed)(view) if view.reading else named_hits(view, self.patterns, self.PATTERNS)

    def select(self, held: list[Hit]) -> Chosen:
        if self.PLAIN:
            held = [hit for hit in held if hit.pattern.id != self.PLAIN] or held
        return without_excluded(held)

    def value(self, view: View, hits: list[Hit], dropped: list[Dropped]) -> Value:
        raise NotImplementedError

    def judge(self, win: Win, reading: Reading | None) -> Value:
        view = View(win, reading, self.setup)
        hits, dropped = self.select(self.held(view))
        value = self.value(view, hits, dropped)
        for need in self.REQUIREMENTS:
            if (reading or not need.needs_tiles) and not need.met(view):
                value = value._replace(unmet=(*value.unmet, need))
        return value

    def contenders(self, win: Win) -> list[Value]:
        """The values of some readings, among which the best is sure to be."""
        return [self.judge(win, reading) for reading in self.readings(win)]

    def other_choices(self, value: Value) -> Iterable[Value]:
        """The same reading with other patterns, where the rules leave the choice to the player."""
        for other, by in value.dropped:
            # Of two equals only one counts; or `by` is a special case of the other, and worth no more.
            is_a_choice = other.pattern.id not in by.excluded or {*other.pattern.needs} <= {*by.needs}
            for hit in value.hits:
                if hit.pattern == by and hit.value == other.value and is_a_choice:
                    yield value._replace(hits=[other if each is hit else each for each in value.hits])

    def least_fan(self, view: View, claimed: list[Hit]) -> int:
        """What a hand with these patterns is worth at least."""
        return sum(hit.value for hit in self.select(claimed)[0])

    def most_fan(self, value: Value) -> int | None:
        """How much a stated value can hold."""
        return value.fan

    def shortfall(self, value: Value) -> HandError | None:
        """`no-yaku` or `below-minimum`."""
        return None

    def pay(self, value: Value) -> Settlement:
        raise NotImplementedError

    def for_kong(self, kong: Meld, payers: Iterable[int]) -> list[Transfer]:
        """What a kong or an egg brings its owner, where `PAYS_KONGS`. It may have no tiles."""
        return []


def _with_house_value(declared: Pattern, pattern: Pattern | None, values: Mapping[str, int | None]) -> Pattern | None:
    if declared.id in values:
        value = values[declared.id]
        if value is None:
            return None
        pattern = replace(pattern or declared, value=value)
        if declared.open_value:  # an open hand keeps its discount
            pattern = replace(pattern, open_value=max(value - declared.value + declared.open_value, 0))
    if pattern and f"{declared.id}-open" in values:
        return replace(pattern, open_value=values[f"{declared.id}-open"] or 0)
    return pattern


def conflict(message: str) -> HandError:
    return HandError("conflict", message)


def impossible(message: str) -> Impossible:
    return Impossible("conflict", message)


def not_both(one: object, other: object) -> HandError:
    return conflict(tr("`{one}` and `{other}` cannot both be true. Take one out.", one=one, other=other))


def not_played(line: object) -> HandError:
    return conflict(tr("This game's rules have no `{line}`.", line=line))


def bad_meld(meld: Meld, fault: str) -> HandError:
    return HandError("bad-meld", sentences(tr("{meld} is not a legal meld.", meld=write_meld(meld, draw)), fault))
