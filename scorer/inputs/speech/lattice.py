"""Every word that could stand at each place in a line. Speech has no spaces to trust, so the grammar chooses."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from scorer.inputs.speech.folding import folded, is_letter, lowered
from scorer.inputs.speech.lexicon import Lexicon
from scorer.inputs.speech.numerals import numbers_at
from scorer.inputs.speech.tile_words import Tiles, is_in_print, shape_of, tiles_at
from scorer.model.errors import HandError
from scorer.model.tiles import FLOWERS, SWAPPED_PLANTS, mpsz
from scorer.notation.characters import plain
from scorer.notation.parser import parse, split_field, terminal
from scorer.notation.tile_text import with_swapped_plants
from scorer.notation.vocabulary import Vocabulary

_GAP = re.compile(r'(?:[ 、,;!"「」『』…]|\.(?![0-9]))*')
_PAUSE = re.compile("[,;!.]")
_HONORIFIC = re.compile("さん|くん|君|ちゃん|様")
_ASIDE = re.compile(r"\(([^()]*)\)")
_FIELD = re.compile(r"[^ ,、:=\[\]()]+[:=][^ ]+")
_MELD = re.compile(r"(?:[^ ,、:=+\[\]()]+:)?[\[(][^\[\]()]*[\])]")
_OFFER = re.compile(r"[1-35-7](?=\])")
_FEWEST_TILES = 8  # of a whole hand, as it is said
_MOST_COUNTED, _LEAST_POINTS = 200, 100


class Token(NamedTuple):
    kind: str
    value: str
    start: int
    end: int
    tiles: Tiles = ()
    is_also_a_tile: bool = False  # "east"


class Lattice:
    def __init__(self, typed: str, lexicon: Lexicon, vocabulary: Vocabulary, players: Sequence[str] = ()) -> None:
        """`vocabulary` is the lexicon's, with the players' names."""
        self.typed = _ASIDE.sub(self._unbracketed, typed)
        self._text = folded(self.typed)
        self._lexicon, self._vocabulary = lexicon, vocabulary
        self._names = self._find_names(players)
        self._in_print = is_in_print(self._text)
        self._tiles: dict[int, list[tuple[int, Tiles]]] = {}
        self._tokens: dict[int, dict[str, list[Token]]] = {}
        self.has_tiles, self._last_suited = self._survey()
        self._has_a_tally = bool(players) and any(
            kind == "TALLY"
            for start in range(len(self._text))
            for _, meanings in lexicon.words.at(self._text, start)
            for kind, _ in meanings
        )

    @staticmethod
    def _unbracketed(aside: re.Match[str]) -> str:
        """Round brackets hold a concealed kong, or else only a remark."""
        return aside[0] if terminal("TILES").match(aside[1].replace(" ", "")) and len(aside[1]) > 3 else f" {aside[1]} "

    def _find_names(self, players: Sequence[str]) -> dict[int, tuple[int, str]]:
        """By its start, each name's end and the player."""
        text, found = lowered(self.typed), {}
        for player in sorted(players, key=len):
            name = lowered(plain(player))
            edges = "(?<![a-z])" * is_letter(name[0]), "(?![a-z])" * is_letter(name[-1])
            for match in re.finditer(f"{edges[0]}{re.escape(name)}{edges[1]}", text):
                polite = _HONORIFIC.match(text, match.end())
                found[match.start()] = ((polite or match).end(), player)
        return found

    def _survey(self) -> tuple[bool, int]:
        """Whether the line lists a hand, and where its last suited tile ends."""
        count = place = last = 0
        while place < len(self._text):
            end, tiles = max(self._tiles_at(place), default=(place + 1, ()))
            word_end, meanings = max(self._lexicon.words.at(self._text, place), default=(0, []))
            if place in self._names:
                end = self._names[place][0]
            elif word_end > end or not tiles:
                count += 2 * any(kind in ("CALL", "COPIES") for kind, _ in meanings)
                end = max(end, word_end)
            else:
                count, last = count + len(tiles) * (tiles[0] not in FLOWERS), end if mpsz(tiles)[-1] in "mps" else last
            place = end
        return count >= _FEWEST_TILES, last

    def _tiles_at(self, start: int) -> list[tuple[int, Tiles]]:
        if start not in self._tiles:
            is_inside = start >= len(self._text) or (
                is_letter(self._text[start - 1 : start]) and is_letter(self._text[start])
            )
            found = [] if is_inside else tiles_at(self.typed, self._text, start, self._in_print)
            if not self._lexicon.rules.scoring.SET_ASIDE.isdisjoint(SWAPPED_PLANTS):  # 菊 must be written as 7f
                found = [(end, with_swapped_plants(tiles)) for end, tiles in found]
            self._tiles[start] = found
        return self._tiles[start]

    def _is_tiles(self, start: int, end: int) -> bool:
        return any(last == end for last, _ in self._tiles_at(start))

    def after_gap(self, place: int) -> tuple[int, bool]:
        """Where the next word starts, and whether a comma or the like comes before it."""
        gap = _GAP.match(self._text, place)
        assert gap
        return gap.end(), bool(_PAUSE.search(gap[0]))

    def at(self, start: int) -> dict[str, list[Token]]:
        if start not in self._tokens:
            by_kind: dict[str, list[Token]] = {}
            for token in self._found_at(start) if start < len(self._text) else ():
                by_kind.setdefault(token.kind, []).append(token)
            self._tokens[start] = by_kind
        return self._tokens[start]

    def _found_at(self, start: int) -> Iterator[Token]:
        """A name comes before any word that it overlaps, unless that word holds all of it and more: 南 and 南家."""
        name_end, player = self._names.get(start, (0, ""))
        field = _FIELD.match(self.typed, start)
        if field and field[0].isascii() and not player and self._vocabulary.word_of(split_field(field[0])[0] + ":"):
            yield from self._notation(start)  # `seven-pairs:on` is an option gone wrong, and no pattern
            return
        if player:
            yield Token("WHO", f"@{player}", start, name_end)
        for token in (*self._words(start), *self._numbers(start), *self._groups(start), *self._notation(start)):
            cuts_a_name = any(start < first < token.end < end for first, (end, _) in self._names.items())
            if token.end > name_end and not cuts_a_name:
                yield token

    def _words(self, start: int) -> Iterator[Token]:
        text = self._text
        for end, meanings in self._lexicon.words.at(text, start):
            for kind, value in meanings:
                if kind == "AND_BETWEEN_PLAYERS":
                    yield from [Token("AND", "", start, end)] * self._joins_players(start, end)
                elif kind == "TAKES" and self.typed[start:end] == "和" and self._joins_players(start, end):
                    continue
                elif not self._is_out_of_place(kind, start, end):
                    is_tile = kind == "WHO" and self._is_tiles(start, end)
                    yield Token(kind, value, start, end, (), is_tile)
        if text[start] in "・-/:" or (text[start] == "+" and not self._tiles_at(self.after_gap(start + 1)[0])):
            is_sign = text[start] == "-" and text[start + 1 : start + 2].isdecimal()
            yield from [Token("PLUS" if text[start] == "+" else "FILLER", text[start], start, start + 1)] * (
                not is_sign
            )

    def _joins_players(self, start: int, end: int) -> bool:
        before = self._text[:start].rstrip()
        ends = (last for last, _ in self._names.values())
        after = self.after_gap(end)[0]
        is_seat = self._text[after + 1 : after + 2] == "家"
        return (
            self.typed[start] == "和"
            and (len(before) in ends or before.endswith("家"))
            and (after in self._names or is_seat)
        )

    def _is_out_of_place(self, kind: str, start: int, end: int) -> bool:
        if kind == "WIND" and self.has_tiles and end == start + 1 and is_letter(self._text[start]):  # W1 is a tile
            return self._text[end : end + 1].isdecimal()
        if kind == "WHO" and self.has_tiles and 0 < start < self._last_suited:  # 34m east east ron 5m
            return self._is_tiles(start, end)
        if kind == "BARE":  # ドラ130符
            return self._text[end : end + 1].isdecimal()
        if kind == "SAID" and any(last == end and tiles[0] in FLOWERS for last, tiles in self._tiles_at(start)):
            return True  # 春夏秋冬 is four flowers, which earn the pattern of that name and more
        if kind == "SAID" and self.has_tiles and self._is_tiles(start, end):
            # 中 is a tile among tiles. Standing apart after them, it may be the yaku.
            return start < self._last_suited or self.after_gap(start - 1)[0] != start
        return False

    def _numbers(self, start: int) -> Iterator[Token]:
        for end, value in numbers_at(self._text, start):
            if float(value) < _MOST_COUNTED:
                yield Token("NUMBER", value, start, end)
            if float(value) >= _LEAST_POINTS and not (self.has_tiles and self._tiles_at(start)):
                yield Token("AMOUNT", value, start, end)
            if not self._lexicon.rules.scoring.SCORES_HANDS:
                yield Token("SUM", value, start, end)
            if self._has_a_tally:
                yield Token("FIGURE", value, start, end)
            if value in ("2", "3") and self._text[start:end] in ("two", "three"):
                yield Token("COPIES", value, start, end)
        if offer := _OFFER.match(self._text, start):
            yield Token("OFFER", offer[0], start, offer.end())

    def _runs(self, start: int, before: Tiles = ()) -> Iterator[tuple[int, Tiles]]:
        """Groups that follow one another with no gap, up to the size of a kong."""
        for end, tiles in self._tiles_at(start):
            if len(joined := before + tiles) <= 4:
                yield end, joined
                yield from self._runs(end, joined)

    def _groups(self, start: int) -> Iterator[Token]:
        for end, tiles in self._tiles_at(start):
            yield Token("TILES", "", start, end, tiles)
            if tiles[0] in FLOWERS and not self.has_tiles and self._vocabulary.knows("flowers:"):
                yield Token("FLOWERS", "", start, end, tiles)
        for end, tiles in self._runs(start):
            if shape := shape_of(tiles):
                yield Token(shape, "", start, end, tiles)
            if len(tiles) > 2:  # 中发白蛋
                yield Token("SET", "", start, end, tiles)

    def _notation(self, start: int) -> Iterator[Token]:
        """Notation may stand among speech."""
        field = _FIELD.match(self.typed, start)
        if field and not is_letter(self._text[start - 1 : start]):
            text = field[0].rstrip(",、.!")
            if terminal("CALL").fullmatch(text.partition("@")[0]):
                yield Token("MELD", text, start, start + len(text))
            elif self._vocabulary.reads(text):
                yield Token("FIELD", text, start, start + len(text))
        if meld := _MELD.match(self.typed, start):
            with suppress(HandError):
                if len(parse(meld[0]).melds) == 1:
                    yield Token("MELD", meld[0], start, meld.end())
