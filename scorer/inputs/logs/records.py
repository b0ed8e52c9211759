"""What a log says happened, by replaying each hand from its deal. Players count from 0 in turn order."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Literal, NamedTuple, TypeVar

from scorer.model.amounts import Amount
from scorer.model.hand import SEAT_LETTERS, Hand, Meld, MeldKind
from scorer.model.tiles import DRAGONS, EAST, KIND, NORTH, ORPHANS, SLOTS, WINDS, counts, in_order, mpsz, tally
from scorer.readings.search import waits_by_shape
from scorer.readings.shapes import Forms
from scorer.text.language import phrase, tr, with_detail

STICK = 1000
TENHOU = {4: "tenhou", 3: "sanma"}  # the presets, by the number of players
MAHJONG_SOUL = {4: "majsoul", 3: "majsoul-sanma"}
HIDDEN = SLOTS  # a tile that the log does not show
EMPTY_WALL, NAGASHI = "empty-wall", "nagashi"  # any other kind of draw is a `LoggedDraw.abort`
CORRECTION = "correction"  # a site's penalty, in place of a result
MOST_HANDS = 1000  # in a game
MOST_EVENTS = 10_000  # with no hand finished
MOST_DEPTH = 32
MOST_IN_ONE_PIECE = 4 << 20  # an XML file, a JSON value or a line

MALFORMED = phrase("A value is missing here, or is not what the format allows.")
CUT_SHORT = phrase("The log is cut short or garbled here.")
OUT_OF_TURN = phrase("This move cannot follow the one before it.")
TOO_DEEP = phrase("This is nested more than {limit} deep, as no log is.", limit=MOST_DEPTH)
TOO_LARGE = phrase("This part is over {limit} MB, far more than a game takes.", limit=MOST_IN_ONE_PIECE >> 20)
TOO_MANY_EVENTS = phrase("No hand ends in {limit:,} events, so this is no real log.", limit=MOST_EVENTS)

_DRAWS = {  # as mjlog, tenhou.net/6 and mjai name them
    NAGASHI: "nm 流し満貫 nagashimangan",
    "nine-terminals": "yao9 九種九牌 kyushukyuhai",
    "four-winds": "kaze4 四風連打 sufonrenta",
    "four-riichi": "reach4 四家立直 suchareach",
    "four-kongs": "kan4 四槓散了 四開槓 sukaikan",
    "triple-ron": "ron3 三家和了 三家和 sanchaho",
}
DRAW_NAMED = {name: kind for kind, names in _DRAWS.items() for name in names.split()}
_LARGEST_NUMBER = 10**8
_MOST_FOR_TENPAI = 3000
_DEALT = 13
_FORMS = Forms(special=frozenset(["seven-pairs", "orphans"]))
_EARN_A_REPLACEMENT = ("kong", "added-kong", "concealed-kong", "north")

Scores = tuple[int, ...]  # by player
_Move = Literal["deal", "draw", "replacement", "discard", "call", "kong", "added-kong", "concealed-kong", "north"]
_Amount = TypeVar("_Amount", int, Amount)


def with_sticks(amounts: Iterable[_Amount], declared: list[int]) -> tuple[_Amount, ...]:
    """The amounts, with a stick given back to each player who put one down."""
    return tuple(amount + STICK if player in declared else amount for player, amount in enumerate(amounts))


class DealStart(NamedTuple):
    """How the table stood at the deal."""

    players: int
    wind: int
    number: int  # within the wind, from 0
    dealer: int
    honba: int = 0
    sticks: int = 0
    scores: Scores | None = None

    @property
    def round(self) -> str:
        return f"{SEAT_LETTERS[self.wind]}{self.number + 1}"

    @property
    def label(self) -> str:
        return f"{self.round}-{self.honba}" if self.honba else self.round

    def seat(self, player: int) -> int:
        return (player - self.dealer) % self.players


class LoggedWin(NamedTuple):
    winner: int
    loser: int | None  # None on a self-draw
    liable: int | None
    hand: Hand  # the tiles and melds
    words: tuple[str, ...]  # what the replay shows, such as `ippatsu`
    # The log's own arithmetic is compared with ours, and never used in its place.
    changes: Scores | None  # with honba and the sticks taken, but not those put down
    points: int  # without honba and sticks; 0 if it is not recorded


class LoggedDraw(NamedTuple):
    """A hand with no win."""

    abort: str = ""  # its kind, as an `abort` line gives it, or `CORRECTION`
    ready: tuple[int, ...] = ()
    nagashi: tuple[int, ...] = ()
    changes: Scores | None = None


@dataclass
class LoggedDeal:
    start: DealStart
    declared: list[int] = field(default_factory=list)  # who put down a stick
    indicators: list[int] = field(default_factory=list)
    ura: list[int] = field(default_factory=list)
    wins: list[LoggedWin] = field(default_factory=list)  # in turn order from the loser
    draw: LoggedDraw | None = None
    has_red: bool = True  # or else a five that is written as red is a plain one

    @property
    def is_over(self) -> bool:
        return bool(self.wins or self.draw)

    @property
    def was_played_out(self) -> bool:
        return self.draw.abort != CORRECTION if self.draw else bool(self.wins)


@dataclass
class Log:
    """One game. A file may hold several."""

    presets: tuple[str, ...] = ()  # the rule sets that it may have been played under, the likeliest first
    options: dict[str, str] = field(default_factory=dict)
    names: list[str] = field(default_factory=list)
    deals: list[LoggedDeal] = field(default_factory=list)
    is_game: bool = True  # false of a hand that has nothing to do with those around it
    is_over: bool = False
    scores: Scores | None = None  # as recorded at the end
    results: tuple[Decimal, ...] | None = None  # the same with uma, in thousands
    damage: str = ""  # where and why the reading stopped

    def name(self, player: int) -> str:
        return "".join(self.names[player : player + 1]).strip() or "ABCD"[player]


class Damage(Exception):
    """A log that cannot be read past some place. The text is for the user."""


@contextmanager
def located(place: Callable[[], str]) -> Iterator[None]:
    """Names the place of any damage. A reader takes a log's shape on trust, so one of another shape ends here too."""
    try:
        yield
    except RecursionError:
        raise Damage(with_detail(place(), TOO_DEEP)) from None
    except (Damage, LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as fault:
        raise Damage(with_detail(place(), str(fault) if isinstance(fault, Damage) else MALFORMED)) from None


def number(value: Any, below: int = _LARGEST_NUMBER, least: int = 0) -> int:
    if type(value) not in (int, float) or value != int(value) or not least <= value < below:
        raise Damage(MALFORMED)
    return int(value)


def scores(values: Any, players: int, unit: int = 1) -> Scores | None:
    if not values:
        return None
    return tuple(number(values[player] * unit, least=-_LARGEST_NUMBER) for player in range(players))


def add_ending(log: Log, pairs: Any, players: int, unit: int = 1) -> None:
    """A pair for each player: the final score, and the result with uma."""
    thousandths = (round(float(pairs[2 * player + 1]) * 1000) for player in range(players))
    log.results = tuple(Decimal(number(each, least=-_LARGEST_NUMBER)) / 1000 for each in thousandths)
    log.scores, log.is_over = scores(pairs[::2], players, unit), True


def names(values: Any) -> list[str]:
    return [each if isinstance(each, str) else "" for each in values[:4]] if isinstance(values, list) else []


def start(players: int, wind: Any, place: Any, dealer: Any, honba: Any, sticks: Any, held: Scores | None) -> DealStart:
    counters = number(honba, MOST_HANDS), number(sticks, 4 * MOST_HANDS)
    return DealStart(players, number(wind, 4), number(place, players), number(dealer, players), *counters, held)


def add_deal(log: Log, deal: LoggedDeal, may_be_unfinished: bool = False) -> None:
    if log.deals and not (log.deals[-1].is_over or may_be_unfinished):
        raise Damage(tr("A hand starts before the last one has ended."))
    if log.deals and log.deals[0].start.players != deal.start.players:
        raise Damage(MALFORMED)
    if len(log.deals) >= MOST_HANDS:
        raise Damage(tr("A game may have at most {limit:,} hands.", limit=MOST_HANDS))
    deal.has_red = log.options.get("red-fives") != "off"
    log.deals.append(deal)


class Play:
    """The tiles and the turns, which all games have in common."""

    def __init__(self, start: DealStart, deals: Iterable[Iterable[int]]) -> None:
        self.deal = LoggedDeal(start)
        self.players = start.players
        self.hands = [list(tiles) for tiles in deals]
        if [len(tiles) for tiles in self.hands] != [_DEALT] * self.players:
            raise Damage(tr("Each player must be dealt 13 tiles."))
        self.melds: list[list[Meld]] = [[] for _ in self.hands]
        self.discards: list[list[int]] = [[] for _ in self.hands]  # with those that were called
        self.called: list[int] = []
        self.draws = [0] * self.players
        self.norths = [0] * self.players
        self.interruptions = 0  # calls, kongs and Norths set aside
        self.move: _Move | Literal["end"] = "deal"  # the last one, with its player and its tile
        self.mover, self.tile = (start.dealer - 1) % self.players, HIDDEN

    def draw(self, player: int, tile: int) -> None:
        if self.move in ("discard", "deal") and player == (self.mover + 1) % self.players:
            self.move = "draw"
        elif self.move in _EARN_A_REPLACEMENT and player == self.mover:
            self.move = "replacement"
            self.interruptions += 1  # only now, since a kong that is robbed was never made
        else:
            raise Damage(OUT_OF_TURN)
        self.hands[player].append(tile)
        self.draws[player] += 1
        self.mover, self.tile = player, tile

    def discard(self, player: int, tile: int) -> None:
        self._play(player, tile, "discard")
        self.discards[player].append(tile)

    def call(self, player: int, own: Sequence[int]) -> None:
        """A chow, a pung or a kong of the last discard and these tiles."""
        if self.move != "discard" or player == self.mover:
            raise Damage(OUT_OF_TURN)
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
        self.interruptions += 1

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

    def win(self, winner: int, loser: int, changes: Scores | None, points: int, liable: int | None) -> None:
        """The loser is the winner on a self-draw."""
        wins, tiles, is_drawn = self.deal.wins, list(self.hands[winner]), winner == loser
        ways = ("draw", "replacement") if is_drawn else ("discard", "added-kong", "concealed-kong", "north")
        if loser != self.mover or self.move not in ways or any(each.winner == winner for each in wins):
            raise Damage(OUT_OF_TURN)
        if HIDDEN in tiles or self.tile == HIDDEN:
            raise Damage(tr("The log hides the winner's tiles. Use a log that shows every hand."))
        if is_drawn:
            _remove(tiles, self.tile)
        melds = tuple(meld._replace(feeder=None) for meld in self.melds[winner])
        hand, words = Hand(in_order(tiles), self.tile, melds), tuple(self.words(winner))
        wins.append(LoggedWin(winner, None if is_drawn else loser, liable, hand, words, changes, points))
        wins.sort(key=lambda each: (each.winner - loser) % self.players)

    def words(self, winner: int) -> Iterable[str]:
        return {"replacement": ["rinshan"], "added-kong": ["chankan"]}.get(self.move, [])

    def _play(self, player: int, tile: int, move: _Move) -> None:
        if player != self.mover or self.move not in ("draw", "replacement", "call"):
            raise Damage(OUT_OF_TURN)
        _remove(self.hands[player], tile)
        self.move, self.tile = move, tile


def _remove(tiles: list[int], tile: int) -> None:
    if tile == HIDDEN:
        raise Damage(MALFORMED)
    try:
        tiles.remove(tile)
    except ValueError:
        if HIDDEN not in tiles:
            raise Damage(tr("The player does not hold {tile}.", tile=mpsz([tile]))) from None
        tiles.remove(HIDDEN)


class RiichiPlay(Play):
    """What riichi adds: the declaration, the wall's end and liability."""

    def __init__(self, start: DealStart, deals: Iterable[Iterable[int]], indicators: Iterable[int] = ()) -> None:
        super().__init__(start, deals)
        self.deal.indicators += indicators
        self.riichi: dict[int, tuple[int, int]] = {}  # by player, their discards and the interruptions before it

    @property
    def is_wall_empty(self) -> bool:
        return sum(self.draws) >= (70 if self.players == 4 else 55)

    def declare(self, player: int) -> None:
        """Comes before the declaring discard."""
        if player != self.mover or self.move not in ("draw", "replacement") or player in self.riichi:
            raise Damage(OUT_OF_TURN)
        self.riichi[player] = len(self.discards[player]), self.interruptions

    def sticks(self, is_claimed: bool) -> list[int]:
        """Who has paid. A declaring discard that is claimed for a win costs no stick."""
        passed = [len(discards) for discards in self.discards]
        if is_claimed and self.move == "discard":
            passed[self.mover] -= 1
        return sorted(player for player, (before, _) in self.riichi.items() if passed[player] > before)

    def win(self, winner: int, loser: int, changes: Scores | None, points: int, liable: int | None) -> None:
        for honours in (DRAGONS, WINDS):
            melds = [meld for meld in self.melds[winner] if honours >> meld.tiles[0] & 1]
            if liable in (None, winner) and len(melds) == honours.bit_count():
                liable = melds[-1].feeder
        super().win(winner, loser, changes, points, None if liable == winner else liable)
        self.deal.declared = self.sticks(is_claimed=True)

    def words(self, winner: int) -> Iterable[str]:
        if winner in self.riichi:
            yield "double-riichi" if self.riichi[winner] == (0, 0) else "riichi"
            if self.riichi[winner] == (len(self.discards[winner]) - 1, self.interruptions):
                yield "ippatsu"
        yield from super().words(winner)
        if self.move == "concealed-kong":
            yield "chankan:concealed"
        if self.move in ("draw", "discard") and self.is_wall_empty:
            yield "haitei" if self.move == "draw" else "houtei"
        if self.move in ("draw", "discard") and not (self.interruptions or self.discards[winner]):
            yield "renhou" if self.move == "discard" else "tenhou" if winner == self.deal.start.dealer else "chiihou"
        if self.norths[winner]:
            yield f"kita:{self.norths[winner]}"

    def end_in_a_draw(self, kind: str | None, changes: Scores | None, ready: Iterable[int] | None) -> None:
        """`kind` and `ready` are None where the log does not say."""
        if self.deal.is_over:
            raise Damage(OUT_OF_TURN)
        is_named, kind = bool(kind), kind or self._kind(changes)
        declared = self.deal.declared = self.sticks(is_claimed=kind == "triple-ron")
        if changes and sum(changes) == -STICK * len(declared):  # one engine counts the sticks in
            changes = with_sticks(changes, declared)
        if kind not in (EMPTY_WALL, NAGASHI):
            self.deal.draw = LoggedDraw(kind, changes=changes)
        else:
            # Some logs call nagashi mangan a plain draw, and some games do not pay it.
            is_large = max(map(abs, changes or [0])) > _MOST_FOR_TENPAI
            nagashi = self._nagashi() if kind == NAGASHI or (self.is_wall_empty and (is_large or not changes)) else ()
            is_early = not self.is_wall_empty and (is_large or not (is_named or changes))
            if not nagashi and (kind == NAGASHI or is_early):
                raise Damage(tr("The moves of this hand do not lead to the draw that the log records."))
            ready = self._ready(None if nagashi else changes) if ready is None else ready
            self.deal.draw = LoggedDraw("", tuple(ready), nagashi, changes)
        self.move = "end"

    def _kind(self, changes: Scores | None) -> str:
        others = [player for player in range(self.players) if player != self.mover]
        kongs = [sum(len(meld.tiles) == 4 for meld in melds) for melds in self.melds]
        is_unpaid = not changes or max(changes) <= 0
        if self.move == "draw" and not (self.interruptions or self.discards[self.mover]):
            return "nine-terminals"
        if is_unpaid and self.tile != HIDDEN and sum(KIND[self.tile] in self._waits(each) for each in others) == 3:
            return "triple-ron"
        if is_unpaid and len(self.riichi) == 4:
            return "four-riichi"
        if is_unpaid and sum(kongs) >= 4 and 4 not in kongs:
            return "four-kongs"
        if self.discards == [[self.tile]] * 4:
            return "four-winds"
        is_hidden = any(HIDDEN in self.hands[each] for each in others)
        if is_unpaid and is_hidden and not self.is_wall_empty and len(others) == 3:
            return "triple-ron"  # nothing else is left
        return EMPTY_WALL

    def _nagashi(self) -> tuple[int, ...]:
        feeders = {meld.feeder for melds in self.melds for meld in melds}
        return tuple(
            player
            for player, discards in enumerate(self.discards)
            if discards and player not in feeders and all(ORPHANS >> tile & 1 for tile in discards)
        )

    def _ready(self, changes: Scores | None) -> list[int]:
        everyone = list(range(self.players))
        if changes and any(changes):
            return [player for player in everyone if changes[player] > 0]
        shown = [player for player in everyone if HIDDEN not in self.hands[player]]
        ready = [player for player in everyone if player in self.riichi or self._waits(player)]
        if changes:  # nobody paid, so all were ready or none
            return everyone if self.riichi or (shown and ready == shown) else []
        return ready

    def _waits(self, player: int) -> set[int]:
        if HIDDEN in (tiles := self.hands[player]) or len(tiles) % 3 != 1:
            return set()
        held = counts(tally(tiles))
        return {kind for kind in waits_by_shape(held, len(self.melds[player]), _FORMS) if held[kind] < 4}
