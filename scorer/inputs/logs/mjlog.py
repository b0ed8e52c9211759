"""Tenhou's mjlog XML."""

from collections.abc import Iterator
from urllib.parse import unquote
from xml.parsers import expat

from scorer.inputs.logs import records
from scorer.inputs.logs.play import EMPTY_WALL, NAGASHI, TENHOU, Play, RiichiPlay, out_of_turn
from scorer.inputs.logs.records import MOST_IN_ONE_PIECE, Damage, Log, number
from scorer.model.tiles import FIVES, RED_FIVES
from scorer.text.language import tr

_Attributes = dict[str, str]

_TILES = {code: code // 4 for code in range(136)} | {4 * five: red for five, red in zip(FIVES, RED_FIVES, strict=True)}
_MOVES = {  # <T52/> is a draw by player 0
    f"{letter}{code}": (Play.draw if place < 4 else Play.discard, place % 4, tile)
    for place, letter in enumerate("TUVWDEFG")
    for code, tile in _TILES.items()
}
_DRAWS = {
    "": EMPTY_WALL,
    "nm": NAGASHI,
    "yao9": "nine-terminals",
    "ron3": "triple-ron",
    "kaze4": "four-winds",
    "reach4": "four-riichi",
    "kan4": "four-kongs",
}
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
                    raise records.too_large()
                parser.Parse(block.lstrip() if size == len(block) else block)
                if reader.elements - len(closed) > records.MOST_DEPTH:
                    raise records.too_deep()
            parser.Parse("", True)
        except expat.ExpatError:
            raise records.cut_short() from None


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

    @property
    def play(self) -> RiichiPlay:
        if not self._play:
            raise out_of_turn()
        return self._play

    def element(self, name: str, said: _Attributes) -> None:
        self.elements += 1
        if (move := _MOVES.get(name)) and (play := self._play):
            make, player, tile = move
            make(play, player, tile)
        elif name == "GO":
            bits = int(said["type"])
            self.log.options["length"] = "hanchan" if bits & _TWO_WINDS else "east"
            self.log.options |= {option: "off" for option, bit in _SWITCHED_OFF.items() if bits & bit}
        elif name == "UN" and not self.log.names:  # a later one is a player coming back
            self.log.names = [unquote(said.get(f"n{player}", "")) for player in range(4)]
        elif name == "INIT":
            self._deal(said)
        elif name == "REACH" and said["step"] == "1":
            self.play.declare(self._player(said["who"]))
        elif name == "DORA":
            self.play.deal.indicators.append(_TILES[int(said["hai"])])
        elif name == "N":
            self._meld(self._player(said["who"]), int(said["m"]))
        elif name in ("AGARI", "RYUUKYOKU"):
            self._end(name == "AGARI", said)

    def _player(self, text: str) -> int:
        return number(int(text), self.play.players)

    def _deal(self, said: _Attributes) -> None:
        round, honba, sticks, _, _, indicator = _numbers(said["seed"])
        players = 4 if said.get("hai3") else 3
        scores = records.scores(_numbers(said["ten"]), players, _HUNDREDS)
        start = records.start(players, *divmod(round, 4), int(said["oya"]), honba, sticks, scores)
        self._play = RiichiPlay(start, (_listed(said[f"hai{player}"]) for player in range(players)))
        self._play.deal.indicators.append(_TILES[indicator])
        self.log.presets = (TENHOU[players],)
        records.add_deal(self.log, self._play.deal)

    def _meld(self, player: int, bits: int) -> None:
        if bits & 0x04:  # a chow
            base, called = divmod(bits >> 10, 3)
            lowest = base // 7 * 9 + base % 7
            codes = [(lowest + place) * 4 + (bits >> 3 + 2 * place & 3) for place in range(3)]
        elif bits & 0x18:  # a pung, or the tile added to one
            kind, called = divmod(bits >> 9, 3)
            codes = list(range(4 * kind, 4 * kind + 4))
            left_out = codes.pop(bits >> 5 & 3)
            if not bits & 0x08:
                return self.play.added_kong(player, _TILES[left_out])
        elif bits & 0x20:
            return self.play.north(player)
        else:
            kind, called = divmod(bits >> 8, 4)
            codes = list(range(4 * kind, 4 * kind + 4))
            if not bits & 3:
                return self.play.concealed_kong(player, [_TILES[code] for code in codes])
        del codes[called]
        return self.play.call(player, [_TILES[code] for code in codes])

    def _end(self, is_won: bool, said: _Attributes) -> None:
        play, players = self.play, self.play.players
        changes = records.scores(_numbers(said["sc"])[1::2], players, _HUNDREDS) if "sc" in said else None
        if is_won:
            liable = self._player(said["paoWho"]) if "paoWho" in said else None
            points = number(_numbers(said["ten"])[1]) if "ten" in said else None
            play.deal.indicators = _listed(said.get("doraHai", "")) or play.deal.indicators
            play.deal.ura = _listed(said.get("doraHaiUra", "")) or play.deal.ura
            play.win(self._player(said["who"]), self._player(said["fromWho"]), changes, points, liable)
        else:
            ready = [player for player in range(players) if f"hai{player}" in said]
            play.end_in_a_draw(_DRAWS.get(said.get("type", "")), changes, ready)
        if "owari" in said:
            records.add_ending(self.log, list(map(float, said["owari"].split(","))), players, _HUNDREDS)
