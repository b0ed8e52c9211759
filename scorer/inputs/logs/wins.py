"""A log's hands as notation, for a game file or for `batch`, and our scores beside those that it records."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from scorer.inputs.logs.records import CORRECTION, Log, LoggedDeal, LoggedWin, with_sticks
from scorer.model.amounts import Amount, shown, signed
from scorer.model.errors import HandError
from scorer.model.hand import SEAT_LETTERS
from scorer.model.payments import deltas
from scorer.model.phrases import later
from scorer.model.results import Result
from scorer.model.rows import Numbered, Row
from scorer.model.tiles import RED_FIVES, mpsz
from scorer.notation.writer import write
from scorer.regions.registry import rules_named
from scorer.rules.ruleset import RuleSet
from scorer.scoring.evaluate import evaluate
from scorer.scoring.reader import Reader
from scorer.text.language import listed, tr, with_detail

COLUMNS = ("file", "round", "player", "discarder")
_YAKUMAN = 32000
_DIFFERS = later("The log records {theirs}, but it comes to {ours}.")


def win_text(deal: LoggedDeal, win: LoggedWin, names: Sequence[str]) -> str:
    """What is the same in a game file and in a hand on its own."""
    indicators = deal.indicators
    ura = deal.ura[: len(indicators)] if win.winner in deal.declared else []
    hand, words = win.hand, [*win.words]
    held = [*hand.tiles, hand.winning, *chain.from_iterable(meld.tiles for meld in hand.melds)]
    tiles, marks = write(hand), [f"{key}:{mpsz(each)}" for key, each in (("ind", indicators), ("uraind", ura)) if each]
    if not deal.has_red or any([*held, *indicators, *ura].count(red) > 1 for red in RED_FIVES):
        tiles, marks = tiles.replace("0", "5"), [mark.replace("0", "5") for mark in marks]
        if deal.has_red:  # notation has one red five a suit
            words.append(f"aka:{sum(map(held.count, RED_FIVES))}")
    liable = [f"pao:{names[win.liable]}"] if win.liable is not None else []
    return " ".join([tiles, "tsumo" if win.loser is None else f"from:{names[win.loser]}", *words, *marks, *liable])


def hand_line(deal: LoggedDeal, win: LoggedWin) -> str:
    """A win on its own, with what a game would have supplied."""
    start = deal.start
    seats = [SEAT_LETTERS[start.seat(player)] for player in range(start.players)]
    counters = {"honba": start.honba, "sticks": start.sticks + len(deal.declared)} if win is deal.wins[0] else {}
    words = (f" {key}:{count}" for key, count in counters.items() if count)
    return f"{win_text(deal, win, seats)} seat:{seats[win.winner]} round:{SEAT_LETTERS[start.wind]}{''.join(words)}"


def game_lines(deal: LoggedDeal, names: Sequence[str]) -> Iterator[str]:
    """A finished hand, as a game file has it."""

    def listing(key: str, players: tuple[int, ...] | list[int]) -> str:
        return f" {key}:{','.join(names[each] for each in players)}" if players else ""

    if (draw := deal.draw) and draw.abort == CORRECTION:
        if changes := [f"{names[player]}:{change:+}" for player, change in enumerate(draw.changes or ()) if change]:
            yield " ".join(["adjust", *changes])
    elif draw:
        kind = "nagashi " + " ".join(names[each] for each in draw.nagashi) if draw.nagashi else "draw"
        words = listing("tenpai", draw.ready) + listing("riichi", deal.declared)
        yield (f"abort {draw.abort}" if draw.abort else kind) + words
    others = [player for player in deal.declared if all(player != win.winner for win in deal.wins)]
    for place, win in enumerate(deal.wins):
        line = f"{names[win.winner]} {win_text(deal, win, names)}"
        yield f"also {line}" if place else line + listing("riichi", others)


def differs(
    names: Sequence[str], theirs: Sequence[Amount], ours: Sequence[Amount], show: Callable[[Amount], str] = signed
) -> str:
    recorded, found = (listed(map("{} {}".format, names, map(show, each))) for each in (theirs, ours))
    return tr(_DIFFERS, theirs=recorded, ours=found)


def changes_differ(deal: LoggedDeal, names: Sequence[str], theirs: Sequence[int] | None, ours: Sequence[Amount]) -> str:
    """A note, or nothing. `ours` leaves out the sticks put down, as all but a few logs do."""
    if theirs is None or tuple(ours) in (tuple(theirs), with_sticks(theirs, deal.declared)):
        return ""
    return differs(names, theirs, ours)


def points_differ(win: LoggedWin, points: Amount) -> str:
    return tr(_DIFFERS, theirs=shown(win.points), ours=shown(points)) if win.points and win.points != points else ""


def win_differs(deal: LoggedDeal, win: LoggedWin, names: Sequence[str], result: Result) -> str:
    ours = by_player(deal, list(result.deltas.values()))
    return changes_differ(deal, names, win.changes, ours) or points_differ(win, result.points)


def unfinished(deal: LoggedDeal) -> str:
    return with_detail(deal.start.label, tr("The log stops in the middle of this hand, which is left out."))


def by_player(deal: LoggedDeal, by_seat: Sequence[Amount]) -> list[Amount]:
    return [by_seat[deal.start.seat(player)] for player in range(deal.start.players)]


def options_of(log: Log, rules: RuleSet) -> dict[str, str]:
    """Those that the log names or that its hands need, less those that house rules have changed."""
    options = dict(log.options)
    for deal in log.deals:
        if any("chankan:concealed" in win.words for win in deal.wins):
            options["rob-concealed"] = "on"
        if len(deal.wins) == 3 or (deal.draw and deal.draw.abort == "triple-ron"):
            options["winners"] = "3" if deal.wins else "2"
    return {name: value for name, value in options.items() if not is_changed(rules, name)}


def is_changed(rules: RuleSet, option: str) -> bool:
    return rules.options.get(option) != rules_named(rules.name).options.get(option)


def played_under(deal: LoggedDeal, rules: RuleSet) -> LoggedDeal:
    return deal if rules.options.get("red-fives") else replace(deal, has_red=False)


def preset_of(log: Log) -> str:
    """The platforms differ only in how they pay a yakuman, so only a yakuman tells them apart."""
    return min(log.presets, key=lambda preset: sum(_yakuman_paid_otherwise(log, preset)))


def _yakuman_paid_otherwise(log: Log, preset: str) -> Iterator[bool]:
    for deal, win in ((each, win) for each in log.deals for win in each.wins):
        if (theirs := win.changes) and max(theirs) >= _YAKUMAN * 3 // 4:  # a self-draw among three
            try:
                scored = evaluate(*Reader(rules_named(preset)).read(hand_line(deal, win))[1:])
            except HandError:
                yield True
            else:
                yield list(theirs) != by_player(deal, deltas(scored.transfers, deal.start.players))


def rows_of(file: str, log: Log, first: int, chosen: RuleSet | None) -> Iterator[Numbered]:
    """`chosen` is the user's rule set. It stands in for a log's own, where it is one of the same game."""
    own, names = rules_named(preset_of(log)), [log.name(player) for player in range(log.deals[0].start.players)]
    rules = chosen if chosen and type(chosen.scoring) is type(own.scoring) else own
    of_a_game = {option.name for option in own.flow.GAME_OPTIONS}
    words = [f"{name}:{value}" for name, value in options_of(log, rules).items() if name not in of_a_game]
    words += [] if rules is chosen else [f"rules:{own.name}"]
    for number, deal in enumerate(log.deals, first):
        round = deal.start.label if log.is_game else deal.start.round[0]
        for win in deal.wins:
            row = Row(" ".join([hand_line(played_under(deal, rules), win), *words]))
            cells = file, round, names[win.winner], "" if win.loser is None else names[win.loser]
            row.columns = dict(zip(COLUMNS, cells, strict=True))
            row.label = round if log.is_game else None
            row.compared = partial(win_differs, deal, win, names)
            yield number, row
