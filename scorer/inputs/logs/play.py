"""Replay one hand from the deal. Every reader tells its events to this, which finds what a win was made of."""

from collections.abc import Iterable, Sequence
from typing import Literal

from scorer.inputs.logs.damage import Damage, malformed
from scorer.inputs.logs.records import Deal, Recorded, Start, Win
from scorer.model.hand import Hand, Meld, MeldKind
from scorer.model.tiles import EAST, KIND, NORTH, SLOTS, in_order, mpsz
from scorer.text.language import tr

HIDDEN = SLOTS  # a tile that the log does not show
_DEALT = 13
_Move = Literal["deal", "draw", "replacement", "discard", "call", "kong", "added-kong", "concealed-kong", "north"]
_EARN_A_REPLACEMENT = ("kong", "added-kong", "concealed-kong", "north")


def out_of_turn() -> Damage:
    return Damage(tr("This move cannot follow the one before it."))


class Play:
    """The tiles and the turns, which all games have in common."""

    def __init__(self, start: Start, deals: Iterable[Iterable[int]]) -> None:
        self.deal = Deal(start)
        self.players = start.players
        self.hands = [list(tiles) for tiles in deals]
        if [len(tiles) for tiles in self.hands] != [_DEALT] * self.players:
            raise Damage(tr("Each player must be dealt 13 tiles."))
        self.melds: list[list[Meld]] = [[] for _ in self.hands]
        self.discards: list[list[int]] = [[] for _ in self.hands]  # with those that were called
        self.called: list[int] = []
        self.draws = [0] * self.players
        self.norths = [0] * self.players
        self.move: _Move | Literal["end"] = "deal"  # the last one, with its player and its tile
        self.mover, self.tile = (start.dealer - 1) % self.players, HIDDEN

    def draw(self, player: int, tile: int) -> None:
        if self.move in ("discard", "deal") and player == (self.mover + 1) % self.players:
            self.move = "draw"
        elif self.move in _EARN_A_REPLACEMENT and player == self.mover:
            self.move = "replacement"
            self.interrupt()  # only now, since a kong that is robbed was never made
        else:
            raise out_of_turn()
        self.hands[player].append(tile)
        self.draws[player] += 1
        self.mover, self.tile = player, tile

    def discard(self, player: int, tile: int) -> None:
        if self.move == "draw" and player == self.mover and tile != HIDDEN and tile in (hand := self.hands[player]):
            hand.remove(tile)  # nearly half of all events, so spared two calls
            self.move, self.tile = "discard", tile
        else:
            self._play(player, tile, "discard")
        self.discards[player].append(tile)

    def call(self, player: int, own: Sequence[int]) -> None:
        """A chow, a pung or a kong of the last discard and these tiles."""
        if self.move != "discard" or player == self.mover:
            raise out_of_turn()
        tiles = in_order([*own, self.tile])
        kinds, low = [KIND[tile] for tile in tiles], KIND[tiles[0]]
        kind: MeldKind = "chow" if kinds[-1] != low else "pung" if len(tiles) == 3 else "kong"
        is_run = kinds == [low, low + 1, low + 2] and low < EAST and low % 9 < 7
        if not (is_run if kind == "chow" else len(tiles) in (3, 4)):
            raise Damage(tr("{tiles} is no meld.", tiles=mpsz(tiles)))
        for tile in own:
            _remove(self.hands[player], tile)
        self.melds[player].append(Meld(kind, tiles, self.mover))
        self.called.append(self.tile)
        self.move, self.mover = "kong" if kind == "kong" else "call", player
        self.interrupt()

    def concealed_kong(self, player: int, tiles: Sequence[int]) -> None:
        if len(tiles) != 4 or len({KIND[tile] for tile in tiles}) > 1:
            raise Damage(tr("{tiles} is no meld.", tiles=mpsz(tiles)))
        held = [tile for tile in self.hands[player] if tile != HIDDEN and KIND[tile] == KIND[tiles[0]]]
        tiles = in_order(held if len(held) == 4 else tiles)  # the hand knows best which is red
        self._play(player, tiles[-1], "concealed-kong")
        for tile in tiles[:-1]:
            _remove(self.hands[player], tile)
        self.melds[player].append(Meld("concealed-kong", tiles))

    def added_kong(self, player: int, tile: int) -> None:
        self._play(player, tile, "added-kong")
        for place, meld in enumerate(self.melds[player]):
            if meld.kind == "pung" and KIND[meld.tiles[0]] == KIND[tile]:
                self.melds[player][place] = meld._replace(kind="added-kong", tiles=(*meld.tiles, tile))
                return
        raise Damage(tr("There is no pung to add {tile} to.", tile=mpsz([tile])))

    def north(self, player: int) -> None:
        self._play(player, NORTH, "north")
        self.norths[player] += 1

    def reveal(self, player: int, tiles: Sequence[int]) -> None:
        """A hand that was hidden until it was shown."""
        if HIDDEN in self.hands[player] and len(tiles) == len(self.hands[player]):
            self.hands[player] = list(tiles)

    def win(self, winner: int, loser: int, recorded: Recorded, liable: int | None = None) -> None:
        """The loser is the winner on a self-draw."""
        wins, tiles, is_drawn = self.deal.wins, list(self.hands[winner]), winner == loser
        ways = ("draw", "replacement") if is_drawn else ("discard", "added-kong", "concealed-kong", "north")
        if loser != self.mover or self.move not in ways or any(each.winner == winner for each in wins):
            raise out_of_turn()
        if HIDDEN in tiles or self.tile == HIDDEN:
            raise Damage(tr("The log hides the winner's tiles. Use a log that shows every hand."))
        if is_drawn:
            _remove(tiles, self.tile)
        melds = tuple(meld._replace(feeder=None) for meld in self.melds[winner])
        hand = Hand(in_order(tiles), self.tile, melds)
        liable = self.liable_for(winner) if liable in (None, winner) else liable
        wins.append(Win(winner, None if is_drawn else loser, liable, hand, tuple(self.words(winner)), recorded))
        wins.sort(key=lambda each: (each.winner - loser) % self.players)

    def interrupt(self) -> None:
        """Someone has called, made a kong or set a North aside."""

    def liable_for(self, winner: int) -> int | None:
        return None

    def words(self, winner: int) -> Iterable[str]:
        return {"replacement": ["rinshan"], "added-kong": ["chankan"]}.get(self.move, [])

    def _play(self, player: int, tile: int, move: _Move) -> None:
        if player != self.mover or self.move not in ("draw", "replacement", "call"):
            raise out_of_turn()
        _remove(self.hands[player], tile)
        self.move, self.tile = move, tile


def _remove(tiles: list[int], tile: int) -> None:
    if tile == HIDDEN:
        raise malformed()
    try:
        tiles.remove(tile)
    except ValueError:
        if HIDDEN not in tiles:
            raise Damage(tr("The player does not hold {tile}.", tile=mpsz([tile]))) from None
        tiles.remove(HIDDEN)
