"""Scoring as far as it is alike: every pattern that holds is added up."""

from collections.abc import Iterable, Iterator

from scorer.model.errors import HandError
from scorer.model.hand import Hand, Win
from scorer.model.phrases import Phrase, later
from scorer.notation.words import FLOWERS, NAMED
from scorer.regions import chinese
from scorer.regions.hongkong_taiwan import flowers
from scorer.regions.hongkong_taiwan.words import TILES
from scorer.rules.base import Rules, Value
from scorer.rules.needs import Need
from scorer.rules.patterns import Chosen, Dropped, Hit, Pattern, without_excluded
from scorer.rules.teaching import Slip
from scorer.rules.view import View
from scorer.text.language import tr

CHICKEN = "jihu"
NOTHING_ELSE = Need(later("no other pattern"), lambda view: True)  # `added_up` sees to it


def added_up(held: list[Hit]) -> Chosen:
    return without_excluded([hit for hit in held if hit.pattern.id != CHICKEN] or held)


def standing_alone(held: list[Hit], winner: Hit, also: Iterable[str] = ()) -> Chosen:
    """Only `winner` counts, and any of the ids in `also`."""
    kept = {winner.pattern.id, *also}
    dropped = [Dropped(hit, winner.pattern) for hit in held if hit.pattern.id not in kept and hit.value]
    return [hit for hit in held if hit.pattern.id in kept], dropped


def total_of(value: Value) -> int:
    """Before any cap."""
    return sum(hit.value for hit in value.hits) if value.hits else value.base


def addition(value: Value) -> Phrase | str:
    """The sum of the patterns, where there is anything to add or cut."""
    total = " + ".join([str(hit.value) for hit in value.hits])
    if len(value.hits) > 1:
        total += f" = {total_of(value)}"
    return chinese.cut_to(value.fan, total) if value.limit else total if len(value.hits) > 1 else ""


def cap_forgotten(value: Value) -> Iterator[Slip]:
    if value.limit:
        whole = value._replace(base=total_of(value), fan=total_of(value), limit=None)
        yield Slip("cap-forgotten", later("You forgot the cap."), whole)


class AddingRules(Rules):
    SET_ASIDE = frozenset(flowers.ALL)

    @property
    def has_flowers(self) -> bool:
        return self.options[TILES] == 144

    def _under_options(self, pattern: Pattern) -> Pattern | None:
        is_of_flowers = any("flowers" in need.outline.counts for need in pattern.needs[:1])
        return None if is_of_flowers and not self.has_flowers else pattern

    def _sought(self, closed: bool) -> Iterable[Hit]:
        """A house's value turns a pattern on, but cannot bring back the flowers."""
        return (hit for hit in super()._sought(closed) if AddingRules._under_options(self, hit.pattern))

    def check_tiles(self, hand: Hand) -> tuple[int, ...]:
        if not self.has_flowers and (hand.words.facts[FLOWERS] or not self.SET_ASIDE.isdisjoint(hand.tiles)):
            raise HandError(
                "tile-not-in-set", tr("With `tiles:136` there are no flowers. Take them out, or the option.")
            )
        return ()

    def check(self, win: Win) -> None:
        chinese.check_one_stated_form(win)
        if NAMED in win.facts:
            flowers.check_named(View(win, None, self.setup), self.patterns)
        elif win.tiles and not win.flowers and FLOWERS not in win.facts and self.has_flowers:
            win.assumed += (f"{FLOWERS.name}:0",)
