"""MCR as a rule set: which fans count, the search among wilds, the minimum and the payment."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import repeat
from operator import itemgetter
from typing import ClassVar

from scorer.model import tiles
from scorer.model.errors import HandError
from scorer.model.hand import Win
from scorer.model.payments import Settlement
from scorer.model.phrases import later
from scorer.notation.values import COUNT, SWITCH
from scorer.notation.words import CHANKAN, FAN, FLOWERS, NAMED, ON_DISCARD, WALL_END, WILD, AnyWord, Flag
from scorer.readings.search import placements, shapes_of, winning_kinds
from scorer.readings.shapes import Group, Reading, Shape, meld_group
from scorer.regions import chinese
from scorer.regions.mcr import fans
from scorer.regions.mcr.fans import CONCEALED_KONGS, FOURTH_TILE, MIXED_KONGS, TERMINAL_PUNG
from scorer.regions.mcr.links import Link, every_choice, links_beside, links_in
from scorer.rules.base import Rules, Value, conflict, impossible
from scorer.rules.needs import GATE_TILES, Sets, View
from scorer.rules.options import MINIMUM, STAKE, START, AnyOption, Option, false_win, staked
from scorer.rules.patterns import Chosen, Dropped, Finder, Hit, Pattern, total_of, without_excluded
from scorer.text.display import draw
from scorer.text.language import phrase, tr


class Ceiling:
    """Adds up every fan that holds, as if none excluded another and the winning tile sat where it earns most."""

    def __init__(self, rules: Rules, sections: Sequence[Finder], win: Win, melds: tuple[Group, ...]) -> None:
        self._rules, self._win, self._melds = rules, win, melds
        self._tiles, _, self._pungs, self._sets, self._of_the_win, _ = sections
        self._by_present: dict[int, int] = {}
        self._constant: int | None = None
        value = {fan.id: fan.value for fan in rules.patterns.values()}.get
        self._chicken = value("chicken-hand", 0)
        self._gates = value("nine-gates", 0)
        self._by_place = max(value("edge-wait", 0), value("closed-wait", 0), value("single-wait", 0))
        shown = [tile for meld in melds for tile in meld.tiles]
        may_be_last = FOURTH_TILE in win.facts or any(shown.count(tile) == 3 for tile in shown)
        self._by_place += value("last-tile", 0) if may_be_last else 0
        self._by_place += value("robbing-the-kong", 0) if CHANKAN in win.facts else 0

    def __call__(self, shape: Shape) -> int:
        # With a "single" wait no pung is opened by the winning tile.
        reading = Reading(shape.form, shape.groups + self._melds, shape.stand_ins, 0, 0, "single")
        view = View(self._win, reading, self._rules.setup)
        if self._constant is None:
            self._constant = total_of(self._of_the_win(view))
        if view.present not in self._by_present:
            self._by_present[view.present] = total_of(self._tiles(view))
        total = self._by_present[view.present] + self._by_place + total_of(self._sets(view))
        if view.pungs:
            total += total_of(self._pungs(view))
        for id, _, accepted, _ in links_in(view):
            if accepted:
                total += self._rules.patterns[id].value
        if GATE_TILES.test(view):
            total += self._gates
        return self._constant + max(total, self._chicken)


BASE_POINTS = Option("base-points", 8, COUNT, later("what every loser pays, beside any fan"))
CONCEALED_SELF_DRAW = Option(
    "concealed-self-draw", False, SWITCH, later("always-concealed hands take Fully Concealed Hand"), "†"
)
GREEN_HALF_FLUSH = Option("green-half-flush", False, SWITCH, later("All Green also takes Half Flush"), "†")
DOUBLE_PUNG = Option("terminals-double-pung", False, SWITCH, later("All Terminals also takes Double Pung"), "†")
GATES_PUNG = Option("gates-terminal-pung", True, SWITCH, later("Nine Gates may take a Pung of Terminals"), "†")
CHANGE_SEATS = Option(
    "change-seats", False, SWITCH, later("players change seats after each round, as in tournaments"), "", "换位 换座"
)
FAN_OPTIONS = (CONCEALED_SELF_DRAW, CONCEALED_KONGS, MIXED_KONGS, GREEN_HALF_FLUSH, DOUBLE_PUNG, GATES_PUNG)

ACCOUNT_ONCE = Pattern("account-once", 0, ("Account once", "套算一次", "套算一次"))

_FULLY_CONCEALED = "fully-concealed-hand"
_TAKE_THEIR_OWN_PUNGS = ("prevalent-wind", "seat-wind", "big-three-winds")
_PREFERRED_IN_A_TIE = frozenset(["pure-triple-chow", "triple-pung"])
# The player does not choose where the winning tile sits, or a hand could dodge a fan to make a Chicken Hand.
_PLACES = ("edge", "closed", "pair", "two-sided", "single", "pung")

_LAST_DISCARD = Flag("last-discard", later("won on the last discard"), "海底捞月", WALL_END.true + ON_DISCARD)


class Mcr(Rules):
    SET_ASIDE = frozenset(tiles.FLOWERS)
    SECTIONS: ClassVar[fans.Sections] = fans.SECTIONS
    BONUS = frozenset(["flower-tiles"])
    FALSE_WIN = false_win(10, replay=False)
    PATTERNS = SECTIONS.table()
    WORDS: ClassVar[tuple[AnyWord, ...]] = (FLOWERS, WILD, FAN, FOURTH_TILE, _LAST_DISCARD)
    OPTIONS: ClassVar[tuple[AnyOption, ...]] = (STAKE, START, MINIMUM, BASE_POINTS, *FAN_OPTIONS, CHANGE_SEATS)

    def _under_options(self, pattern: Pattern) -> Pattern | None:
        options = self.options
        excludes = set(pattern.excluded)
        if options[CONCEALED_SELF_DRAW] and "concealed-hand" in excludes:
            excludes.discard(_FULLY_CONCEALED)
        if pattern.id == "all-green" and options[GREEN_HALF_FLUSH]:
            excludes.discard("half-flush")
        if pattern.id == "all-terminals" and options[DOUBLE_PUNG]:
            excludes.discard("double-pung")
        if pattern.id == "nine-gates" and not options[GATES_PUNG]:
            excludes.add(TERMINAL_PUNG)
        return super()._under_options(replace(pattern, excludes=" ".join(excludes)))

    def check_possible(self, win: Win) -> None:
        if "chicken-hand" in win.facts[NAMED] and len({*win.facts[NAMED]} - self.BONUS) > 1:
            raise impossible(tr("A Chicken Hand has no other fan. Take it out of `as:`."))

    def check(self, win: Win) -> None:
        drew_a_wild = win.discarder is None and win.tiles[-1:] == (win.wild,)
        if FOURTH_TILE in win.facts and win.tiles and not drew_a_wild and win.concealed[win.tiles[-1]] > 1:
            message = later("`fourth-tile` needs the other three {tile} in sight, but one is concealed in this hand.")
            raise conflict(tr(message, tile=draw(win.tiles[-1:])))

    @cached_property
    def sections(self) -> list[Finder]:
        in_force = (filter(None, (self.patterns.get(fan.id) for fan in section)) for section in self.SECTIONS)
        return [Finder(Hit(fan, fan.value) for fan in section) for section in in_force]

    def _sought(self, closed: bool) -> Iterable[Hit]:
        """The linked fans are found all at once, by `links_in`."""
        linked = {fan.id for fan in self.SECTIONS.links}
        return (hit for hit in super()._sought(closed) if hit.pattern.id not in linked)

    def readings(self, win: Win) -> list[Reading]:
        melds = tuple(map(meld_group, win.melds))
        shapes = shapes_of(win, self.forms)
        if len(shapes) > 1:
            shapes.sort(key=_lowest_sets_first)
        return [each for shape in shapes for each in _readings_of_shape(win, shape, melds)]

    def contenders(self, win: Win) -> list[Value]:
        """Wilds can give thousands of shapes. Score them from the highest ceiling down, until none can win."""
        if not win.wilds_held:
            return super().contenders(win)
        melds = tuple(map(meld_group, win.melds))
        ceiling = Ceiling(self, self.sections, win, melds)
        ceilings = [(ceiling(shape), shape) for shape in shapes_of(win, self.forms)]
        values: list[Value] = []
        best = -1
        for most, shape in sorted(ceilings, key=itemgetter(0), reverse=True):
            if most < best:
                break
            for reading in _readings_of_shape(win, shape, melds):
                values.append(self.judge(win, reading))
                best = max(best, values[-1].base)
        return values

    def held(self, view: View) -> list[Hit]:
        hits = super().held(view)
        if not view.groups:
            return hits
        if view.reading:
            hits += [self._linked(link) for link in links_in(view) if link.accepted]
        else:
            hits += [Hit(self.patterns[id], self.patterns[id].value) for id in self._from_melds(view, hits)]
        hits.sort(key=lambda hit: (hit.pattern.id in self.BONUS, -hit.pattern.value))
        has_no_fan = not hits or hits[0].pattern.id in self.BONUS
        if has_no_fan and view.reading and (chicken := self.patterns.get("chicken-hand")):
            return [Hit(chicken, chicken.value), *hits]
        return hits

    def _linked(self, link: Link) -> Hit:
        return Hit(self.patterns[link.id], self.patterns[link.id].value, link.sets)

    def _from_melds(self, view: View, hits: list[Hit]) -> Iterator[str]:
        """What the melds add to `as:`, where the sets that a fan uses matter."""
        named = view.facts[NAMED]
        yield from links_beside(view, named, {id: fan.value for id, fan in self.patterns.items()})
        # A Pung of Terminals that is named is not the meld that earns Seat Wind in its place.
        if TERMINAL_PUNG in named and not any(TERMINAL_PUNG in hit.pattern.excluded for hit in hits):
            kept = [hit.pattern.id for hit in self.select(hits)[0]]
            yield from repeat(TERMINAL_PUNG, named.count(TERMINAL_PUNG) - kept.count(TERMINAL_PUNG))

    def select(self, held: list[Hit]) -> Chosen:
        ids = {hit.pattern.id for hit in held}
        if _FULLY_CONCEALED in ids and any(_FULLY_CONCEALED in hit.pattern.excluded for hit in held):
            # The one fan that, once removed, removes nothing: seven pairs self-drawn keep Self-Drawn.
            held = [_excluding_nothing(hit) if hit.pattern.id == _FULLY_CONCEALED else hit for hit in held]
        hits, dropped = without_excluded(held)
        if "chicken-hand" not in ids and TERMINAL_PUNG not in ids:
            return hits, dropped
        for chicken in [hit for hit in hits if hit.pattern.id == "chicken-hand"]:  # `as:` can name it beside others
            if others := [hit for hit in hits if hit is not chicken and hit.pattern.id not in self.BONUS]:
                hits.remove(chicken)
                dropped.append(Dropped(chicken, others[0].pattern))
        terminal_pungs = [hit for hit in hits if hit.pattern.id == TERMINAL_PUNG]
        for other in held if terminal_pungs else ():
            if other.pattern.id in _TAKE_THEIR_OWN_PUNGS:
                kinds = tiles.WINDS if other.pattern.id == "big-three-winds" else sum(g.mask for g in other.sets)
                taken = [hit for hit in terminal_pungs if hit in hits and hit.sets and hit.sets[0].mask & kinds]
            else:
                taken = [hit for hit in terminal_pungs[:1] if hit.sets and other.pattern.id == "nine-gates"]
            for hit in taken:
                hits.remove(hit)
                dropped.append(Dropped(hit, other.pattern))
        return hits, dropped

    def value(self, view: View, hits: list[Hit], dropped: list[Dropped]) -> Value:
        total = view.facts.get(FAN) or total_of(hits)
        for id, sets, accepted, _ in links_in(view) if view.reading else ():
            # Identical chows relate in the same way several times over: once is enough to say so.
            if not accepted and not any(hit.pattern.id == id and _alike(hit.sets, sets) for hit, _ in dropped):
                by = next((hit.pattern for hit in hits if id in hit.pattern.excluded), ACCOUNT_ONCE)
                dropped = [*dropped, Dropped(Hit(self.patterns[id], self.patterns[id].value, sets), by)]
        rank = (total, not _PREFERRED_IN_A_TIE.isdisjoint([hit.pattern.id for hit in hits]), view.form != "seven-pairs")
        return Value(rank, view, hits, dropped, total, total)

    def other_choices(self, value: Value) -> Iterable[Value]:
        """Sets that link in several ways, and a winning tile that fits several waits."""
        win, reading = value.view.win, value.view.reading
        if not reading:
            return
        shape = Shape(reading.form, reading.groups[: len(reading.groups) - len(win.melds)], reading.stand_ins)
        for placed in placements(shape, reading.groups[len(shape.groups) :], reading.winning):
            view = View(win, placed, self.setup)
            unlinked = super().held(view)
            for chosen in every_choice(links_in(view)):
                yield self.value(view, *self.select([*unlinked, *map(self._linked, chosen)]))

    def shortfall(self, value: Value) -> HandError | None:
        bonus = sum([hit.value for hit in value.hits if hit.pattern.id in self.BONUS])
        if value.base - bonus >= self.options[MINIMUM]:
            return None
        hint = tr("Its {fan} bonus fan, such as flowers, do not count towards that.", fan=bonus) if bonus else ""
        return chinese.too_few_fan(value.base - bonus, self.options[MINIMUM], hint)

    def pay(self, value: Value) -> Settlement:
        win = value.view.win
        return _settlement(self, value.base, win.seat, win.discarder, win.losers)


@lru_cache(maxsize=2048)
def _settlement(rules: Rules, fan: int, seat: int, discarder: int | None, losers: tuple[int, ...]) -> Settlement:
    base, paid = rules.options[BASE_POINTS], []
    for payer in losers:
        amount, why = (fan + base, f"{fan} + {base}") if discarder in (None, payer) else (base, "")
        paid.append(staked(payer, seat, amount, rules.options, why))
    message = later("The discarder pays the {fan} fan and {base} more; the others pay {base}.")
    if discarder is None:
        message = later("On a self-draw all three pay the {fan} fan and {base} more.")
    return Settlement(tuple(paid), (phrase(message, fan=fan, base=base),))


@lru_cache(maxsize=64)
def _excluding_nothing(hit: Hit) -> Hit:
    return hit._replace(pattern=replace(hit.pattern, excludes=""))


def _readings_of_shape(win: Win, shape: Shape, melds: tuple[Group, ...]) -> list[Reading]:
    return [
        min(placements(shape, melds, winning), key=lambda reading: _PLACES.index(reading.wait))
        for winning in winning_kinds(win, shape)
    ]


def _alike(one: Sets, other: Sets) -> bool:
    return [group.tiles for group in one] == [group.tiles for group in other]


def _lowest_sets_first(shape: Shape) -> list[tuple[int, bool]]:
    """Settles a tie: 6678899p won on 7p is 678 678 99 with a Closed Wait, not 66 789 789 with an Edge Wait."""
    return [(group.first, group.kind == "chow") for group in shape.groups if group.kind != "pair"]
