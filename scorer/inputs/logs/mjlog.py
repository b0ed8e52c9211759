"""Tenhou's mjlog XML."""

from collections.abc import Iterator
from urllib.parse import unquote
from xml.parsers import expat

from scorer.inputs.logs import records
from scorer.inputs.logs.play import EMPTY_WALL, NAGASHI, TENHOU, Play, RiichiPlay, out_of_turn
from scorer.inputs.logs.records import MOST_IN_ONE_PIECE, Damage, Log, Recorded, number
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
_NO_RED, _NO_OPEN_TANYAO, _TWO_WINDS = 0x02, 0x04, 0x08
_HUNDREDS = 100


def read(text: Iterator[str]) -> Iterator[Log]:
    reader, parser, size = _MjlogReader(), expat.ParserCreate("utf-8"), 0
    closed: list[str] = []
    parser.StartElementHandler, parser.EndElementHandler = reader.element, closed.append
    parser.StartDoctypeDeclHandler = _refuse_doctype
    yield reader.log
    with records.located(lambda: _place(parser.CurrentLineNumber, parser.CurrentColumnNumber + 1)):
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


def _place(line: int, column: int) -> str:
    return tr("line {line}, column {column}", line=line, column=column)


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
        self._others = {"GO": self._rules, "UN": self._names, "INIT": self._deal, "REACH": self._riichi}
        self._others |= {"N": self._meld, "DORA": self._indicator, "AGARI": self._win, "RYUUKYOKU": self._draw}

    @property
    def play(self) -> RiichiPlay:
        if not self._play:
            raise out_of_turn()
        return self._play

    def element(self, name: str, attributes: _Attributes) -> None:
        self.elements += 1
        if (move := _MOVES.get(name)) and (play := self._play):
            make, player, tile = move
            make(play, player, tile)
        elif name in self._others:
            self._others[name](attributes)

    def _player(self, text: str) -> int:
        return number(int(text), self.play.players)

    def _rules(self, said: _Attributes) -> None:
        bits = int(said["type"])
        self.log.options["length"] = "hanchan" if bits & _TWO_WINDS else "east"
        if bits & _NO_RED:
            self.log.options["red-fives"] = "off"
        if bits & _NO_OPEN_TANYAO:
            self.log.options["open-tanyao"] = "off"

    def _names(self, said: _Attributes) -> None:
        if not self.log.names:  # a later one is a player coming back
            self.log.names = [unquote(said.get(f"n{player}", "")) for player in range(4)]

    def _deal(self, said: _Attributes) -> None:
        round, honba, sticks, _, _, indicator = _numbers(said["seed"])
        players = 4 if said.get("hai3") else 3
        scores = records.scores(_numbers(said["ten"]), players, _HUNDREDS)
        start = records.start(players, *divmod(round, 4), int(said["oya"]), honba, sticks, scores)
        self._play = RiichiPlay(start, (_listed(said[f"hai{player}"]) for player in range(players)))
        self._play.deal.indicators.append(_TILES[indicator])
        self.log.presets = (TENHOU[players],)
        records.add_deal(self.log, self._play.deal)

    def _riichi(self, said: _Attributes) -> None:
        if said["step"] == "1":
            self.play.declare(self._player(said["who"]))

    def _indicator(self, said: _Attributes) -> None:
        self.play.deal.indicators.append(_TILES[int(said["hai"])])

    def _meld(self, said: _Attributes) -> None:
        player, bits = self._player(said["who"]), int(said["m"])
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

    def _win(self, said: _Attributes) -> None:
        play, liable = self.play, self._player(said["paoWho"]) if "paoWho" in said else None
        recorded = Recorded(self._changes(said), number(_numbers(said["ten"])[1]) if "ten" in said else None)
        play.deal.indicators = _listed(said.get("doraHai", "")) or play.deal.indicators
        play.deal.ura = _listed(said.get("doraHaiUra", "")) or play.deal.ura
        play.win(self._player(said["who"]), self._player(said["fromWho"]), recorded, liable)
        self._ending(said)

    def _draw(self, said: _Attributes) -> None:
        ready = [player for player in range(self.play.players) if f"hai{player}" in said]
        self.play.end_in_a_draw(_DRAWS.get(said.get("type", "")), self._changes(said), ready)
        self._ending(said)

    def _changes(self, said: _Attributes) -> tuple[int, ...] | None:
        return records.scores(_numbers(said["sc"])[1::2], self.play.players, _HUNDREDS) if "sc" in said else None

    def _ending(self, said: _Attributes) -> None:
        if "owari" in said:
            records.add_ending(self.log, list(map(float, said["owari"].split(","))), self.play.players, _HUNDREDS)
