"""A log as a source of hands: a row for each win, numbered by its hand."""

from collections.abc import Iterator
from functools import partial

from scorer.inputs.logs import comparing
from scorer.inputs.logs.finding import Peeked
from scorer.inputs.logs.lines import hand_line
from scorer.inputs.logs.reading import logs_in
from scorer.inputs.logs.records import Deal, Log, Win
from scorer.inputs.sources import Block, Numbered, Row
from scorer.regions.registry import rules_named
from scorer.rules.ruleset import RuleSet

COLUMNS = ("file", "round", "player", "discarder")
_ROWS_IN_A_BLOCK = 200


def log_blocks(name: str, file: Peeked, encoding: str | None, chosen: RuleSet | None) -> Iterator[Block]:
    """`chosen` is the user's rule set. It stands in for a log's own, where it is one of the same game."""
    size, hands = len(file.head), 0

    def counted() -> Iterator[bytes]:
        nonlocal size
        for block in file.rest:
            size += len(block)
            yield block

    rows: list[Numbered] = []
    for log in logs_in(name, file._replace(rest=counted()), encoding):
        words = _rule_words(log, chosen) if log.deals else ""
        for number, deal in enumerate(log.deals, hands + 1):
            rows += [(number, _row(name, log, deal, win, words)) for win in deal.wins]
        hands += len(log.deals) or not log.is_game
        if (stop := log.damage or comparing.unfinished(log)) or len(rows) >= _ROWS_IN_A_BLOCK:
            yield Block(rows, size, COLUMNS, stop and f"{name}: {stop}", bool(log.damage))
            rows, size = [], 0
    yield Block(rows, size, COLUMNS)


def _rule_words(log: Log, chosen: RuleSet | None) -> str:
    own = rules_named(comparing.preset_of(log))
    of_a_game = {option.name for option in own.flow.GAME_OPTIONS}
    words = [f" {name}:{value}" for name, value in comparing.options_of(log).items() if name not in of_a_game]
    return "".join(words) + ("" if chosen and type(chosen.scoring) is type(own.scoring) else f" rules:{own.name}")


def _row(file: str, log: Log, deal: Deal, win: Win, rule_words: str) -> Row:
    names = [log.name(player) for player in range(deal.start.players)]
    row = Row(hand_line(deal, win) + rule_words)
    round = deal.start.label if log.is_game else deal.start.round[0]
    cells = file, round, names[win.winner], "" if win.loser is None else names[win.loser]
    row.columns = dict(zip(COLUMNS, cells, strict=True))
    row.label = round if log.is_game else None
    row.compared = partial(comparing.win_differs, deal, win, names)
    return row
