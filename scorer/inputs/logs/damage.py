"""What stops a reader, and the checks of a log's plain values."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

from scorer.inputs.logs.records import Deal, Log, Scores, Start
from scorer.text.language import tr

MOST_HANDS = 1000  # in a game
MOST_EVENTS = 10_000  # with no hand finished
MOST_DEPTH = 32
_LARGEST_NUMBER = 10**8


class Damage(Exception):
    """A log that cannot be read past some place. The text is for the user."""


class NotALog(Exception):
    """XML or JSON of some other kind."""


@contextmanager
def located(place: Callable[[], str]) -> Iterator[None]:
    """Names the place of any damage. A reader takes a log's shape on trust, so one of another shape ends here too."""
    try:
        yield
    except Damage as damage:
        raise Damage(tr("{what}: {detail}", what=place(), detail=damage)) from None
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError):
        raise Damage(tr("{what}: {detail}", what=place(), detail=malformed())) from None


def at_line(number: int) -> str:
    return tr("line {line}", line=number)


def malformed() -> Damage:
    return Damage(tr("A value is missing here, or is not what the format allows."))


def cut_short() -> Damage:
    return Damage(tr("The log is cut short or garbled here."))


def too_deep() -> Damage:
    return Damage(tr("This is nested more than {limit} deep, as no log is.", limit=MOST_DEPTH))


def too_many_events() -> Damage:
    return Damage(tr("No hand ends in {limit:,} events, so this is no real log.", limit=MOST_EVENTS))


def number(value: Any, below: int = _LARGEST_NUMBER, least: int = 0) -> int:
    if type(value) not in (int, float) or value != int(value) or not least <= value < below:
        raise malformed()
    return int(value)


def scores(values: Any, players: int, unit: int = 1) -> Scores:
    return tuple(number(values[player] * unit, least=-_LARGEST_NUMBER) for player in range(players))


def results(values: Any, players: int) -> tuple[Decimal, ...]:
    thousandths = [round(float(value) * 1000) for value in values[:players]]
    return tuple(Decimal(each) / 1000 for each in scores(thousandths, players))


def names(values: Any) -> list[str]:
    return [each if isinstance(each, str) else "" for each in values[:4]] if isinstance(values, list) else []


def start(players: int, wind: Any, place: Any, dealer: Any, honba: Any, sticks: Any, before: Scores | None) -> Start:
    counters = number(honba, MOST_HANDS), number(sticks, 4 * MOST_HANDS)
    return Start(players, number(wind, 4), number(place, players), number(dealer, players), *counters, before)


def add_deal(log: Log, deal: Deal) -> None:
    if log.deals and not log.deals[-1].is_over:
        raise Damage(tr("A hand starts before the last one has ended."))
    if log.deals and log.deals[0].start.players != deal.start.players:
        raise malformed()
    if len(log.deals) >= MOST_HANDS:
        raise Damage(tr("A game may have at most {limit:,} hands.", limit=MOST_HANDS))
    deal.has_red = log.options.get("red-fives") != "off"
    log.deals.append(deal)
