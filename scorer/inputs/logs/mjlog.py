"""Tenhou's mjlog XML."""

from collections.abc import Iterator
from urllib.parse import unquote
from xml.parsers import expat

from scorer.inputs.logs import records
from scorer.inputs.logs.records import EMPTY_WALL, MOST_IN_ONE_PIECE, Damage, Log, Play, RiichiPlay, number
from scorer.model.tiles import FIVES, RED_FIVES
from scorer.text.language import tr

_Attributes = dict[str, str]

_TILES = {code: code // 4 for code in range(136)} | {4 * five: red for five, red in zip(FIVES, RED_FIVES, strict=True)}
_MOVES = {  # <T52/> is a draw by player 0
    f"{letter}{code}": (Play.draw if place < 4 else Play.discard, place % 4, tile)
    for place, letter in enumerate("TUVWDEFG")
    for code, tile in _TILES.items()
}
_IN_A_HAND = ("REACH", "DORA", "N", "AGARI", "RYUUKYOKU")
_SWITCHED_OFF, _TWO_WINDS = {"red-fives": 0x02, "open-tanyao": 0x04}, 0x08
_HUNDREDS = 100


def read(text: Iterator[str]) -> Iterator[Log]:
    reader, parser, size = _MjlogReader(), expat.ParserCreate("utf-8"), 0
    closed: list[str] = []
    parser.StartElementHandler, parser.EndElementHandler = reader.element, closed.append
    parser.StartDoctypeDeclHandler = _refuse_doctype
    yield reader.log
    with records.located(
        lambda: tr("line {line}, column {column}", line=parser.CurrentLineNumber, column=parser.CurrentColumnNumber + 1)
    ):
        try:
            for block in text:
                if (size := size + len(block)) > MOST_IN_ONE_PIECE:
                    raise Damage(records.TOO_LARGE)
                parser.Parse(block.lstrip() if size == len(block) else block)
                if reader.elements - len(closed) > records.MOST_DEPTH:
                    raise Damage(records.TOO_DEEP)
            parser.Parse("", True)
        except expat.ExpatError:
            raise Damage(records.CUT_SHORT) from None


def _refuse_doctype(*_: object) -> None:
    raise Damage(tr("A log has no DOCTYPE and no XML entities, so this file is refused."))


def _numbers(text: str) -> list[int]:
    return list(map(int, text.split(","))) if text else []


def _listed(text: str) -> list[int]:
    return [_TILES[code] for code in _numbers(text)]


class _MjlogReader:
    def __init__(self) -> None:
        self.log = Log()
        self.elements = 0
        self._play: RiichiPlay | None = None

    def element(self, name: str, said: _Attributes) -> None:
        self.elements += 1
        log, play = self.log, self._play
        if play and (move := _MOVES.get(name)):
            make, player, tile = move
            make(play, player, tile)
        elif name == "GO":
            bits = int(said["type"])
            log.options["length"] = "hanchan" if bits & _TWO_WINDS else "east"
            log.options |= {option: "off" for option, bit in _SWITCHED_OFF.items() if bits & bit}
        elif name == "UN" and not log.names:  # a later one is a player coming back
            log.names = [unquote(said.get(f"n{player}", "")) for player in range(4)]
        elif name == "INIT":
            self._play = play = _dealt(said)
            log.presets = (records.TENHOU[play.players],)
            records.add_deal(log, play.deal)
        elif name in _IN_A_HAND:
            if not play:
                raise Damage(records.OUT_OF_TURN)
            _happen(play, name, said)
            if "owari" in said:
                records.add_ending(log, list(map(float, said["owari"].split(","))), play.players, _HUNDREDS)


def _dealt(said: _Attributes) -> RiichiPlay:
    round, honba, sticks, _, _, indicator = _numbers(said["seed"])
    players = 4 if said.get("hai3") else 3
    scores = records.scores(_numbers(said["ten"]), players, _HUNDREDS)
    start = records.start(players, *divmod(round, 4), int(said["oya"]), honba, sticks, scores)
    return RiichiPlay(start, (_listed(said[f"hai{player}"]) for player in range(players)), [_TILES[indicator]])


def _happen(play: RiichiPlay, name: str, said: _Attributes) -> None:
    def player(key: str) -> int:
        return number(int(said[key]), play.players)

    changes = records.scores(_numbers(said.get("sc", ""))[1::2], play.players, _HUNDREDS)
    if name == "REACH" and said["step"] == "1":
        play.declare(player("who"))
    elif name == "DORA":
        play.deal.indicators.append(_TILES[int(said["hai"])])
    elif name == "N":
        _meld(play, player("who"), int(said["m"]))
    elif name == "AGARI":
        points = number(_numbers(said["ten"])[1]) if "ten" in said else 0
        play.deal.indicators = _listed(said.get("doraHai", "")) or play.deal.indicators
        play.deal.ura = _listed(said.get("doraHaiUra", "")) or play.deal.ura
        play.win(player("who"), player("fromWho"), changes, points, player("paoWho") if "paoWho" in said else None)
    elif name == "RYUUKYOKU":
        ready = [each for each in range(play.players) if f"hai{each}" in said]
        play.end_in_a_draw(records.DRAW_NAMED.get(said["type"]) if said.get("type") else EMPTY_WALL, changes, ready)


def _meld(play: RiichiPlay, player: int, bits: int) -> None:
    if bits & 0x04:  # a chow
        base, called = divmod(bits >> 10, 3)
        lowest = base // 7 * 9 + base % 7
        tiles = [_TILES[(lowest + place) * 4 + (bits >> 3 + 2 * place & 3)] for place in range(3)]
    elif bits & 0x18:  # a pung, or the tile added to one
        kind, called = divmod(bits >> 9, 3)
        tiles = [_TILES[4 * kind + copy] for copy in range(4)]
        left_out = tiles.pop(bits >> 5 & 3)
        if not bits & 0x08:
            return play.added_kong(player, left_out)
    elif bits & 0x20:
        return play.north(player)
    else:
        kind, called = divmod(bits >> 8, 4)
        tiles = [_TILES[4 * kind + copy] for copy in range(4)]
        if not bits & 3:
            return play.concealed_kong(player, tiles)
    del tiles[called]
    return play.call(player, tiles)
