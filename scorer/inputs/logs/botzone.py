"""Botzone's Chinese Official matches, as text. Each is one hand, and has nothing to do with the next."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from scorer.inputs.logs import records
from scorer.inputs.logs.records import MOST_IN_ONE_PIECE, Damage, DealStart, Log, LoggedDraw, Play, number
from scorer.model.tiles import EAST, GREEN, RED, WHITE
from scorer.text.language import tr

_TILES = {f"{suit}{rank + 1}": 9 * place + rank for place, suit in enumerate("WBT") for rank in range(9)}
_TILES |= {f"F{wind + 1}": EAST + wind for wind in range(4)} | {"J1": RED, "J2": GREEN, "J3": WHITE}
_OWN_WALL = 21
_MOST_DAMAGED = 100  # matches in a row, after which the rest of the file is given up


class _ChinesePlay(Play):
    def words(self, winner: int) -> Iterable[str]:
        yield from super().words(winner)
        if self.draws[(self.mover + 1) % 4] >= _OWN_WALL:
            yield "wall-end"
        # A called discard is counted among the discards, and not again in its meld.
        melds = [meld for own in self.melds for meld in own if meld.kind != "concealed-kong"]
        shown = sum(tiles.count(self.tile) for tiles in (*self.discards, *(meld.tiles for meld in melds)))
        if self.move != "added-kong" and shown - self.called.count(self.tile) == (4 if self.move == "discard" else 3):
            yield "fourth-tile"


def read(text: Iterator[str]) -> Iterator[Log]:
    damaged = 0
    for lines in _matches(text):
        log = Log(("mcr",), is_game=False)
        try:
            _read_match(log, lines)
            damaged = 0
        except Damage as fault:
            if (damaged := damaged + 1) > _MOST_DAMAGED:
                raise
            log.damage = str(fault)
        yield log


def _matches(text: Iterator[str]) -> Iterator[list[tuple[int, list[str]]]]:
    match: list[tuple[int, list[str]]] = []
    count, rest = 0, ""
    with records.located(lambda: tr("line {line}", line=count + 1)):
        for block in chain(text, ["\n"]):
            whole, end, rest = (rest + block).rpartition("\n")
            if len(rest) > MOST_IN_ONE_PIECE:
                raise Damage(records.TOO_LARGE)
            if whole.isspace():
                count += whole.count("\n") + 1
                continue
            for line in whole.split("\n") if end else ():
                count += 1
                if not (words := line.removeprefix("\ufeff").split(maxsplit=17)):
                    continue
                if words[0] == "Match" and match:
                    yield match
                    match = []
                match.append((count, words))
                if len(match) > records.MOST_EVENTS:
                    raise Damage(records.TOO_MANY_EVENTS)
    yield match


def _read_match(log: Log, lines: list[tuple[int, list[str]]]) -> None:
    line = lines[0][0]
    with records.located(lambda: tr("line {line}", line=line)):
        if len(lines) < 7 or [words[0] for _, words in lines[:2]] != ["Match", "Wind"]:
            raise Damage(records.CUT_SHORT)
        start = DealStart(4, number(int(lines[1][1][1]), 4), 0, 0)
        dealt = {int(words[1]): [_TILES[name] for name in words[3:]] for _, words in lines[2:6]}
        play = _ChinesePlay(start, (dealt[player] for player in range(4)))
        log.deals.append(play.deal)
        for line, words in lines[6:]:  # noqa: B007 - it is the place of any damage
            if words[0] == "Player":
                player, verb, tile = number(int(words[1]), 4), words[2], _TILES[words[3]]
                if play.deal.is_over:
                    raise Damage(records.OUT_OF_TURN)
                if verb == "Hu" and tile == play.tile:
                    play.win(player, play.mover, None, 0, None)
                else:
                    _MOVES[verb](play, player, tile)
            elif words[0] == "Huang":
                play.deal.draw = LoggedDraw()
            elif words[0] == "Score" and play.deal.wins:
                changes = records.scores(list(map(int, words[1:])), 4)
                play.deal.wins[0] = play.deal.wins[0]._replace(changes=changes)
            elif words[0] not in ("Fan", "Score"):
                raise Damage(records.MALFORMED)
        if not play.deal.is_over:
            raise Damage(records.CUT_SHORT)


_MOVES: dict[str, Callable[[Play, int, int], None]] = {
    "Draw": Play.draw,
    "Play": Play.discard,
    "Chi": lambda play, player, middle: play.call(player, sorted({middle - 1, middle, middle + 1} - {play.tile})),
    "Peng": lambda play, player, tile: play.call(player, [tile] * 2),
    "Gang": lambda play, player, tile: play.call(player, [tile] * 3),
    "AnGang": lambda play, player, tile: play.concealed_kong(player, [tile] * 4),
    "BuGang": Play.added_kong,
}
