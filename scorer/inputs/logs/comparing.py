"""Set our scores beside those that a log records, and choose the rules where it names none."""

from collections.abc import Callable, Iterator, Sequence

from scorer.inputs.logs.lines import hand_line
from scorer.inputs.logs.records import STICK, Deal, Log, Win
from scorer.model.amounts import Amount, shown, signed
from scorer.model.errors import HandError
from scorer.model.payments import deltas
from scorer.model.results import Result
from scorer.regions.registry import rules_named
from scorer.scoring.evaluate import evaluate
from scorer.scoring.reader import Reader
from scorer.text.language import listed, tr, with_detail

_YAKUMAN = 32000


def by_name(names: Sequence[str], amounts: Sequence[Amount], show: Callable[[Amount], str] = signed) -> str:
    return listed(f"{name} {show(amount)}" for name, amount in zip(names, amounts, strict=True))


def differs(theirs: str, ours: str) -> str:
    return tr("The log records {theirs}, but it comes to {ours}.", theirs=theirs, ours=ours)


def changes_differ(deal: Deal, names: Sequence[str], theirs: Sequence[int] | None, ours: Sequence[Amount]) -> str:
    """A note, or nothing. `ours` leaves out the sticks put down, as all but a few logs do."""
    net = [change - STICK * (player in deal.declared) for player, change in enumerate(ours)]
    if theirs is None or list(theirs) in (list(ours), net):
        return ""
    return differs(by_name(names, theirs), by_name(names, ours))


def points_differ(win: Win, points: Amount) -> str:
    return differs(shown(theirs), shown(points)) if (theirs := win.recorded.points) not in (None, points) else ""


def win_differs(deal: Deal, win: Win, names: Sequence[str], result: Result) -> str:
    ours = by_player(deal, list(result.deltas.values()))
    return changes_differ(deal, names, win.recorded.changes, ours) or points_differ(win, result.points)


def unfinished(log: Log) -> str:
    if not log.deals or log.deals[-1].is_over:
        return ""
    return with_detail(log.deals[-1].start.label, tr("The log stops in the middle of this hand, which is left out."))


def by_player(deal: Deal, by_seat: Sequence[Amount]) -> list[Amount]:
    return [by_seat[deal.start.seat(player)] for player in range(deal.start.players)]


def options_of(log: Log) -> dict[str, str]:
    """Those that the log names, and those that its hands could not have been played without."""
    options = dict(log.options)
    for deal in log.deals:
        if any("chankan:concealed" in win.words for win in deal.wins):
            options["rob-concealed"] = "on"
        if len(deal.wins) == 3 or (deal.draw and deal.draw.abort == "triple-ron"):
            options["winners"] = "3" if deal.wins else "2"
    return options


def preset_of(log: Log) -> str:
    """The platforms differ only in how they pay a yakuman, so only a yakuman tells them apart."""
    if len(log.presets) == 1:
        return log.presets[0]
    return min(log.presets, key=lambda preset: sum(_yakuman_paid_otherwise(log, preset)))


def _yakuman_paid_otherwise(log: Log, preset: str) -> Iterator[bool]:
    for deal, win in ((each, win) for each in log.deals for win in each.wins):
        if (theirs := win.recorded.changes) and max(theirs) >= _YAKUMAN * 3 // 4:  # a self-draw among three
            try:
                scored = evaluate(*Reader(rules_named(preset)).read(hand_line(deal, win))[1:])
            except HandError:
                yield True
            else:
                yield list(theirs) != by_player(deal, deltas(scored.transfers, deal.start.players))
