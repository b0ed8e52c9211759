"""MCR as a rule set: which fans count, the minimum and the payment."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import ClassVar

from scorer.errors import HandError
from scorer.hand import Win
from scorer.notation.values import COUNT, SWITCH
from scorer.notation.words import ON_DISCARD, WALL_END, Word
from scorer.readings.search import placements, shapes_of, winning_kinds
from scorer.readings.shapes import Forms, Group, Reading, Shape, meld_group
from scorer.regions import chinese
from scorer.regions.mcr import fans
from scorer.regions.mcr.ceiling import Ceiling
from scorer.regions.mcr.links import links_in
from scorer.rules.base import RARE_WINS, DrillWords, Rules
from scorer.rules.declarations import (
    STAKE,
    START,
    Chart,
    Dropped,
    Hit,
    Option,
    Pattern,
    Preset,
    Sets,
    Transfer,
    Value,
    label,
)
from scorer.rules.flow import FanFlow, Flow, State
from scorer.rules.patterns import excluded_by, without_excluded
from scorer.rules.refusals import conflict
from scorer.rules.view import View
from scorer.text.display import draw
from scorer.text.language import later, sentences, tr
from scorer.tiles import FLOWERS

ACCOUNT_ONCE = label("account-once", ("Account once", "套算一次"))

_TERMINAL_PUNG = "pung-of-terminals-or-honors"
_FULLY_CONCEALED = "fully-concealed-hand"
_TAKE_THEIR_OWN_PUNGS = ("prevalent-wind", "seat-wind", "big-three-winds")
_PREFERRED_IN_A_TIE = ("pure-triple-chow", "triple-pung")
# The player does not choose where the winning tile sits, or a hand could dodge a fan to make a Chicken Hand.
_PLACES = ("edge", "closed", "pair", "two-sided", "single", "pung")

_WMO = {
    "concealed-self-draw": True,
    "two-concealed-kongs": 8,
    "mixed-kongs": 6,
    "green-half-flush": True,
    "terminals-double-pung": True,
    "gates-terminal-pung": False,
}


class _SixteenHands(FanFlow):
    def moved_on(self, state: State, winners: Sequence[int]) -> State:
        return state.next_deal(stays=False)._replace(finished=state.passes == 15)


class Mcr(Rules):
    FLOW: ClassVar[type[Flow]] = _SixteenHands
    SET_ASIDE = frozenset(FLOWERS)
    SECTIONS: ClassVar[fans.Sections] = fans.SECTIONS
    BONUS = frozenset(["flower-tiles"])
    CHARTS = (Chart(later("By fan"), [f"{fan}fan" for fan in (8, 9, 10, 11, 12, 14, 16, 20, 24, 32, 48, 64, 88)]),)
    DRILL_WORDS: ClassVar[DrillWords] = (*RARE_WINS, (0.5, "flowers:{flowers}"), (0.03, "fourth-tile"))
    PATTERNS = SECTIONS.table()
    WORDS: ClassVar[tuple[Word, ...]] = (
        chinese.FLOWERS,
        chinese.WILD,
        chinese.FAN,
        Word("fourth-tile", later("the other three copies of the winning tile are visible"), "绝张 和绝张"),
        Word("last-discard", later("won on the last discard"), "海底捞月", implies=WALL_END + ON_DISCARD),
    )
    FAN_OPTIONS = (
        Option("concealed-self-draw", False, SWITCH, later("always-concealed hands take Fully Concealed Hand"), "†"),
        Option("two-concealed-kongs", 6, COUNT, later("the fan for two concealed kongs"), "†"),
        Option("mixed-kongs", 5, COUNT, later("the fan for a concealed and a melded kong"), "†"),
        Option("green-half-flush", False, SWITCH, later("All Green also takes Half Flush"), "†"),
        Option("terminals-double-pung", False, SWITCH, later("All Terminals also takes Double Pung"), "†"),
        Option("gates-terminal-pung", True, SWITCH, later("Nine Gates may take a Pung of Terminals"), "†"),
    )
    OPTIONS: ClassVar[tuple[Option, ...]] = (
        STAKE,
        START,
        chinese.minimum(8),
        Option("base-points", 8, COUNT, later("what every loser pays, beside any fan")),
        *FAN_OPTIONS,
    )

    def under_options(self, pattern: Pattern) -> Pattern:
        options = self.options
        excludes = set(excluded_by(pattern))
        if options["concealed-self-draw"] and "concealed-hand" in excludes:
            excludes.discard(_FULLY_CONCEALED)
        if pattern.id == "all-green" and options["green-half-flush"]:
            excludes.discard("half-flush")
        if pattern.id == "all-terminals" and options["terminals-double-pung"]:
            excludes.discard("double-pung")
        if pattern.id == "nine-gates" and not options["gates-terminal-pung"]:
            excludes.add(_TERMINAL_PUNG)
        by_option = {"two-concealed-kongs": "two-concealed-kongs", "concealed-kong-and-melded-kong": "mixed-kongs"}
        value = options[by_option[pattern.id]] if pattern.id in by_option else pattern.value
        return pattern._replace(value=value, excludes=" ".join(sorted(excludes)))

    def winning_forms(self) -> Forms:
        return Forms(
            seven_pairs="seven-pairs" in self.patterns,
            four_alike=True,
            orphans="thirteen-orphans" in self.patterns,
            knitted_straight="knitted-straight" in self.patterns,
            knitted_singles="lesser-honors-and-knitted-tiles" in self.patterns,
        )

    def check(self, win: Win) -> None:
        chinese.check_one_stated_form(win)
        drew_a_wild = win.discarder is None and win.tiles[-1:] == (win.wild,)
        if "fourth-tile" in win.facts and win.tiles and not drew_a_wild and win.concealed[win.tiles[-1]] > 1:
            message = tr(
                "`fourth-tile` needs the other three {tile} in sight, but one is concealed in this hand.",
                tile=draw(win.tiles[-1:]),
            )
            raise conflict(message)

    @cached_property
    def in_force(self) -> frozenset[str]:
        return frozenset(self.patterns)

    def _readings_of_shape(self, win: Win, shape: Shape, melds: tuple[Group, ...]) -> Iterable[Reading]:
        for winning in winning_kinds(win, shape):
            yield min(placements(shape, melds, winning), key=lambda reading: _PLACES.index(reading.wait))

    def readings(self, win: Win) -> Iterable[Reading]:
        melds = tuple(map(meld_group, win.melds))
        shapes = shapes_of(win, self.forms)
        if len(shapes) > 1:
            shapes.sort(key=_lowest_sets_first)
        return (each for shape in shapes for each in self._readings_of_shape(win, shape, melds))

    def contenders(self, win: Win) -> list[Value]:
        """Wilds can give thousands of shapes. Score them from the highest ceiling down, until none can win."""
        if not win.wilds_held:
            return self.values(win)
        melds = tuple(map(meld_group, win.melds))
        ceiling = Ceiling(self, win, melds)
        values: list[Value] = []
        best = -1
        for most, shape in sorted(((ceiling(each), each) for each in shapes_of(win, self.forms)), key=_highest_first):
            if most < best:
                break
            for reading in self._readings_of_shape(win, shape, melds):
                values.append(self.judge(win, reading))
                best = max(best, values[-1].base)
        return values

    def held(self, view: View) -> list[Hit]:
        hits = super().held(view)
        if view.reading is None:
            return hits
        for id, sets, accepted in links_in(view, self.in_force):
            if accepted:
                hits.append(Hit(self.patterns[id], self.patterns[id].value, sets))
        if (chicken := self.patterns.get("chicken-hand")) and all(hit.pattern.id in self.BONUS for hit in hits):
            hits.append(Hit(chicken, chicken.value))
        return sorted(hits, key=lambda hit: (hit.pattern.id in self.BONUS, -hit.pattern.value))

    def select(self, held: list[Hit]) -> tuple[list[Hit], list[Dropped]]:
        if any(_FULLY_CONCEALED in excluded_by(hit.pattern) for hit in held):
            # The one fan that, once removed, removes nothing: seven pairs self-drawn keep Self-Drawn.
            held = [
                hit._replace(pattern=hit.pattern._replace(excludes="")) if hit.pattern.id == _FULLY_CONCEALED else hit
                for hit in held
            ]
        hits, dropped = without_excluded(held)
        for chicken in [hit for hit in hits if hit.pattern.id == "chicken-hand"]:  # `as:` can name it beside others
            if others := [hit for hit in hits if hit is not chicken and hit.pattern.id not in self.BONUS]:
                hits.remove(chicken)
                dropped.append(Dropped(chicken, others[0].pattern))
        terminal_pungs = [hit for hit in hits if hit.pattern.id == _TERMINAL_PUNG]
        for other in held if terminal_pungs else ():
            if other.pattern.id in _TAKE_THEIR_OWN_PUNGS:
                taken = [hit for hit in terminal_pungs if hit in hits and hit.sets and hit.sets[0] in other.sets]
            else:
                taken = [hit for hit in terminal_pungs[:1] if hit.sets and other.pattern.id == "nine-gates"]
            for hit in taken:
                hits.remove(hit)
                dropped.append(Dropped(hit, other.pattern))
        return hits, dropped

    def value(self, view: View, hits: list[Hit], dropped: list[Dropped]) -> Value:
        total = view.facts.get("fan", sum([hit.value for hit in hits]))
        for id, sets, accepted in links_in(view, self.in_force):
            # Identical chows relate in the same way several times over: once is enough to say so.
            if not accepted and not any(hit.pattern.id == id and _alike(hit.sets, sets) for hit, _ in dropped):
                by = next((hit.pattern for hit in hits if id in excluded_by(hit.pattern)), ACCOUNT_ONCE)
                dropped = [*dropped, Dropped(Hit(self.patterns[id], self.patterns[id].value, sets), by)]
        rank = (total, any(hit.pattern.id in _PREFERRED_IN_A_TIE for hit in hits), view.form != "seven-pairs")
        return Value(rank, view, hits, dropped, total, total)

    def shortfall(self, value: Value) -> HandError | None:
        bonus = sum(hit.value for hit in value.hits if hit.pattern.id in self.BONUS)
        if value.base - bonus >= self.options["minimum"]:
            return None
        refusal = chinese.too_few_fan(value.base - bonus, self.options["minimum"])
        hint = tr("Its {fan} bonus fan, such as flowers, do not count towards that.", fan=bonus) if bonus else ""
        return HandError(refusal.code, sentences(refusal.message, hint))

    def transfers(self, value: Value) -> list[Transfer]:
        win, base = value.view.win, self.options["base-points"]
        return [
            chinese.staked(payer, win.seat, value.base + base, self.options, f"{value.base} + {base}")
            if win.discarder in (None, payer)
            else chinese.staked(payer, win.seat, base, self.options)
            for payer in chinese.losers(win.seat)
        ]

    def working(self, value: Value) -> list[str]:
        numbers = {"fan": value.base, "base": self.options["base-points"]}
        if value.view.self_draw:
            return [tr("On a self-draw all three pay the {fan} fan and {base} more.", **numbers)]
        return [tr("The discarder pays the {fan} fan and {base} more; the others pay {base}.", **numbers)]

    def notes(self, value: Value) -> list[str]:
        notes = super().notes(value)
        for word in ("chankan", "fourth-tile"):
            if word in value.view.facts and fans.winning_copies(value.view, melded=False) > 1:
                notes.append(
                    tr("`{word}` earns nothing: the reading has a second copy of the winning tile.", word=word)
                )
        return notes


def _alike(one: Sets, other: Sets) -> bool:
    return [group.tiles for group in one] == [group.tiles for group in other]


def _lowest_sets_first(shape: Shape) -> list[tuple[int, bool]]:
    """Settles a tie: 6678899p won on 7p is 678 678 99 with a Closed Wait, not 66 789 789 with an Edge Wait."""
    return [(group.first, group.kind == "chow") for group in shape.groups if group.kind != "pair"]


def _highest_first(scored: tuple[int, Shape]) -> int:
    return -scored[0]


PRESETS = (
    Preset("mcr", ("Chinese Official", "国标麻将"), Mcr),
    Preset("mcr-wmo", ("Chinese Official, WMO", "世界麻将组织规则"), Mcr, _WMO),
)
