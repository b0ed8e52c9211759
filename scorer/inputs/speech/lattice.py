"""Every word that could stand at each place in a line, and the cheapest ways for the grammar's phrases to cover it."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import cache, cached_property, lru_cache
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from scorer.inputs.speech.folding import folded, is_letter, lowered
from scorer.inputs.speech.lexicon import TERMINALS, Meaning, Terminal, Who
from scorer.inputs.speech.numerals import Tiles, is_in_print, numbers_at, tile_initials, tiles_at
from scorer.inputs.speech.scene import Scene
from scorer.model.errors import HandError
from scorer.model.tiles import EAST, FLOWERS, KIND, SWAPPED_PLANTS
from scorer.notation.characters import plain
from scorer.notation.grammar import productions
from scorer.notation.parser import parse, split_field, terminal, with_swapped_plants
from scorer.regions.registry import users_of

_GAP, _PAUSE = re.compile(r'(?:[ 、,;!"「」『』…]|\.(?![0-9]))+'), re.compile("[,;!.]")
_START = re.compile("[a-z]+|[^ ]")  # no word starts among the letters of another
_FIELD = re.compile(r"[^ ,、:=\[\]()]+[:=][^ ]+")
_MELD = re.compile(r"(?:[^ ,、:=+\[\]()]+:)?[\[(][^\[\]()]*[\])]")
_WON_FROM = re.compile("的|嘅|[打点放]的")  # 慧兰和老杨的 is a win
_IDLE: set[Terminal] = {"CHATTER", "IDLE", "AGAIN", "AFTER", "TURNS", "MODAL"}
_FEWEST_TILES = 8  # of a whole hand, as it is said
_MOST_COUNTED, _LEAST_POINTS = 200, 100

# Fewer phrases are better. So are phrases that keep within commas and spaces, and then longer words.
PHRASE, SPACE, _WORD = 10_000, 100, 1
_MOST_COVERS, _MOST_STEPS, _MOST_PHRASES_MORE = 48, 2_000, 2


class Token(NamedTuple):
    start: int
    end: int
    kind: Terminal
    value: Hashable = None  # of the type that `Terminal` gives for its kind
    tiles: Tiles = ()


class Lattice:
    """Speech has no spaces to trust, so it is the grammar that chooses among the words."""

    def __init__(self, typed: str, scene: Scene) -> None:
        text, lexicon, players = folded(typed), scene.lexicon, scene.seating
        self.typed, self.text, self.lexicon = typed, text, lexicon
        self._vocabulary = lexicon.vocabulary.with_players(players) if players else lexicon.vocabulary
        self._tiles: dict[int, list[tuple[int, Tiles]]] = {}
        self._tile_initials, self._in_print = tile_initials(), not text.isascii() and is_in_print(text)
        self._has_notation = not {":", "=", "[", "("}.isdisjoint(typed)
        self.after_gap = list(range(len(text) + 1))  # by a place, where the next word starts
        for gap in _GAP.finditer(text):
            self.after_gap[gap.start() : gap.end()] = [gap.end()] * len(gap[0])
        self._names: dict[int, Token] = {}
        for player in sorted(players, key=len):
            for match in _name_pattern(player).finditer(lowered(typed)):
                self._names[match.start()] = Token(*match.span(), "WHO", Who(player))

    @cached_property
    def _has_a_tally(self) -> bool:
        found = (self.lexicon.words.at(self.text, first.start()) for first in _START.finditer(self.text))
        return any(kind == "TALLY" for words in found for _, meanings in words for kind, _ in meanings)

    @cached_property
    def _last_suited(self) -> int | None:
        """Where the hand's last suited tile ends. None if the line lists no hand."""
        count = end = last = 0
        while first := _START.search(self.text, end):
            place, words = first.start(), self.lexicon.words.at(self.text, first.start())
            end, tiles = max(self._tiles_at(place) or [(first.end(), ())])
            word_end, meanings = words[-1] if words else (0, ())
            if place in self._names:
                end = self._names[place].end
            elif word_end > end or not tiles:
                count += 2 if any(kind in ("CALL", "COPIES") for kind, _ in meanings) else 0
                end = max(end, word_end)
            elif tiles and tiles[0] not in FLOWERS:
                count, last = count + len(tiles), end if KIND[tiles[-1]] < EAST else last
        return last if count >= _FEWEST_TILES else None

    @property
    def has_tiles(self) -> bool:
        return self._last_suited is not None

    def foreign_word(self) -> HandError | None:
        """The notation's refusal of a `key:value` that only other rules know, as `hits:2` may be."""
        for field in _FIELD.finditer(self.typed):
            key = folded(split_field(field[0])[0]) + ":"
            if key.isascii() and field.start() not in self._names and not self._vocabulary.knows(key) and users_of(key):
                try:
                    self._vocabulary.say(field[0].rstrip(",、.!"))
                except HandError as fault:
                    return fault.at(field.start() + 1)
        return None

    def _tiles_at(self, start: int) -> list[tuple[int, Tiles]]:
        if start not in self._tiles and self.text[start : start + 1] in self._tile_initials:
            found = tiles_at(self.typed, self.text, start, self._in_print)
            if not self.lexicon.rules.scoring.SET_ASIDE.isdisjoint(SWAPPED_PLANTS):  # 菊 must be written as 7f
                found = [(end, with_swapped_plants(tiles)) for end, tiles in found]
            self._tiles[start] = list(dict.fromkeys(found))
        return self._tiles.get(start, [])

    def _tiles_between(self, start: int, end: int) -> Tiles:
        return dict(self._tiles_at(start)).get(end, ())

    def at(self, start: int) -> list[Token]:
        """A name comes before any word that it overlaps, unless that word holds all of it and more: 南 and 南家."""
        name, field = self._names.get(start), self._has_notation and _FIELD.match(self.typed, start)
        if field and not name and field[0].isascii() and self._vocabulary.word_of(split_field(field[0])[0] + ":"):
            return list(self._notation(start))  # `seven-pairs:on` is an option gone wrong, and no pattern
        tokens = self._listed(start)
        if numbers := numbers_at(self.text, start):
            tokens += self._numbers(start, numbers)
        if self._tiles_at(start):
            tokens += self._groups(start, start, ())
        if self._has_notation:
            tokens += self._notation(start)
        for first, last, *_ in self._names.values():
            if first >= start:
                tokens = [one for one in tokens if one.end <= first or (one.end >= last and one.kind not in _IDLE)]
        return [name, *(each for each in tokens if each.end > name.end)] if name else tokens

    def _listed(self, start: int) -> list[Token]:
        tokens, longest = [], 0  # of the words that mean something, which are never dropped as a run of chatter
        for end, meanings in reversed(self.lexicon.words.at(self.text, start)):
            for kind, value in meanings:
                if kind not in _IDLE:
                    longest = longest or end
                if not (end < longest and kind in _IDLE) and not self._is_out_of_place(kind, start, end):
                    tokens.append(Token(start, end, kind, value))
        sign = self.text[start]
        if sign == "+" and not self._tiles_at(self.after_gap[start + 1]):
            tokens.append(Token(start, start + 1, "PLUS"))
        elif sign in "・/:" or (sign == "-" and not self.text[start + 1 : start + 2].isdecimal()):
            tokens.append(Token(start, start + 1, "FILLER"))
        return tokens

    def _joins_players(self, start: int, end: int) -> bool:
        before, after = self.text[:start].rstrip(), self.after_gap[end]
        second = self._names.get(after)
        first = next((each for each in self._names.values() if each.end == len(before)), None)
        if second and _WON_FROM.match(self.text, second.end) and not (first and "、" in self.text[: first.start]):
            return False
        precedes_one = second or self.text[after + 1 : after + 2] == "家"
        return self.typed[start:end] == "和" and bool((first or before.endswith("家")) and precedes_one)

    def _is_out_of_place(self, kind: Terminal, start: int, end: int) -> bool:
        match kind:
            case "AND" | "TAKES" if self.text[start:end] == "和":
                return self._joins_players(start, end) != (kind == "AND")
            case "WIND":  # W1 is a tile
                return is_letter(self.text[start]) and self.text[start + 1 : end + 1].isdecimal() and self.has_tiles
            case "WHO" if self._names and Meaning("CHATTER") in self.lexicon.meanings(self.text[start:end]):
                return True  # Right, Ben won
            case "COUNTED" if self._tiles_between(start, end):  # 中两个马, but 中发白
                return self._is_among_tiles(end)
            case "WHO" if self._tiles_between(start, end):  # 34m east east ron 5m
                return 0 < start < (self._last_suited or 0)
            case "BARE":  # ドラ130符
                return self.text[end : end + 1].isdecimal()
            case "MEASURE":  # 一根 is a pattern
                return any(kind == "REPEATED" for kind, _ in self.lexicon.meanings(self.text[start:end]))
            case "OTHERS" | "PRONOUN" if self.text[start:end] == "他":  # in Japanese it is the others
                return bool(re.search("[ぁ-ヶ]", self.text)) == (kind == "PRONOUN")
            case "MARK":
                return not self.has_tiles
            case "SAID" if tiles := self._tiles_between(start, end):
                # 中 is a tile among tiles. Standing apart after them, it may be the yaku. 春夏秋冬 is always flowers.
                is_apart = start >= (self._last_suited or 0) and self.after_gap[max(start - 1, 0)] == start
                return tiles[0] in FLOWERS or (self.has_tiles and not is_apart)
        return False

    def _is_among_tiles(self, end: int) -> bool:
        return self.has_tiles or any(KIND[tiles[0]] >= EAST for _, tiles in self._tiles_at(end))

    def _numbers(self, start: int, found: list[tuple[int, str]]) -> Iterator[Token]:
        for end, text in found:
            number = Decimal(text)
            if number < _MOST_COUNTED and end == max(found)[0]:
                yield Token(start, end, "NUMBER", number)
            if number >= _LEAST_POINTS and not self._is_a_tile(start, end):
                yield Token(start, end, "AMOUNT", number)
            if self._names and self._has_a_tally:
                yield Token(start, end, "FIGURE", number)
            if self.text[start:end] in ("two", "three"):
                yield Token(start, end, "COPIES", number)
            if self.text[start] in "123567" and self.text[start + 1 : end + 1] == "]":
                yield Token(start, end, "OFFER", number)

    def _is_a_tile(self, start: int, end: int) -> bool:
        """As 三万 is, though 三万块 is money."""
        is_money = Meaning("MONEY") in self.lexicon.meanings(self.text[end : end + 1])
        return bool(self._tiles_at(start) and (self.has_tiles or (self._tiles_between(start, end) and not is_money)))

    def _groups(self, start: int, place: int, before: Tiles) -> Iterator[Token]:
        """Tiles, and the sets that they make with those that follow with no gap."""
        for end, tiles in self._tiles_at(place):
            if not before:
                if self.text[start:end] in self.lexicon.counting and not self._is_among_tiles(end):
                    continue
                yield Token(start, end, "HELD" if self.has_tiles else "TILES", tiles=tiles)
                if tiles[0] in FLOWERS and not self.has_tiles and self._vocabulary.knows("flowers:"):
                    yield Token(start, end, "FLOWERS", tiles=tiles)
            if len(joined := before + tiles) <= 4:
                yield from (Token(start, end, shape, tiles=joined) for shape in _shapes(joined, self.has_tiles))
                yield from self._groups(start, end, joined)

    def _notation(self, start: int) -> Iterator[Token]:
        """Notation may stand among speech."""
        if (field := _FIELD.match(self.typed, start)) and not is_letter(self.text[start - 1 : start]):
            text = field[0].rstrip(",、.!")
            if terminal("CALL").fullmatch(text.partition("@")[0]):
                yield Token(start, start + len(text), "MELD", text)
            elif self._vocabulary.reads(text):
                yield Token(start, start + len(text), "FIELD", self.lexicon.saying(text))
        if meld := _MELD.match(self.typed, start):
            with suppress(HandError):
                if len(parse(meld[0]).melds) == 1:
                    yield Token(start, meld.end(), "MELD", meld[0])


def _shapes(tiles: Tiles, is_in_a_hand: bool) -> list[Terminal]:
    """What a group may be called or won as."""
    if len(tiles) < 3:
        return [] if len(tiles) == 2 else ["ONE", "WINNING"] if is_in_a_hand else ["ONE"]
    low, *others = sorted(KIND[tile] for tile in tiles)
    if others == [low + 1, low + 2] and low < EAST and low % 9 < 7:
        return ["RUN", "SET"]
    return ["ALIKE", "SET"] if low == others[-1] else ["SET"]


@lru_cache(maxsize=64)
def _name_pattern(player: str) -> re.Pattern[str]:
    return re.compile(whole(lowered(plain(player))).replace("_", "[_ ]") + "(?:さん|くん|君|ちゃん|様)?")


def whole(word: str) -> str:
    """A regular expression for a word, which in Latin letters is not part of a longer one."""
    return ("(?<![a-z])" if is_letter(word[0]) else "") + re.escape(word) + ("(?![a-z])" if is_letter(word[-1]) else "")


class Span(NamedTuple):
    """One phrase of the grammar. The tokens of a `word` are its senses."""

    rule: str
    tokens: Sequence[Token]
    cost: int
    next: int  # where the phrase after it starts


_grammar = cache(lambda: productions("speech"))


class _Progress:
    """The phrases that some words may begin: each one's rule, and the symbols that it still needs."""

    def __init__(self, needs: Iterable[tuple[str, tuple[str, ...]]]) -> None:
        needs = dict.fromkeys(needs)
        self.complete = [rule for rule, symbols in needs if not symbols]
        self.open = [(rule, symbols) for rule, symbols in needs if symbols]

    @cached_property
    def after(self) -> dict[Terminal, "_Progress"]:
        """By the kind of the next word."""
        by_kind: dict[Terminal, list[tuple[str, tuple[str, ...]]]] = {}
        for rule, (first, *rest) in (needs := self.open[:]):
            if first.isupper():
                by_kind.setdefault(TERMINALS[first], []).append((rule, tuple(rest)))
            else:
                needs += [(rule, (*symbols, *rest)) for symbols in _grammar()[first]]
        return {kind: _Progress(needs) for kind, needs in by_kind.items()}


@cache
def _start_of(rule: str) -> _Progress:
    return _Progress((each, (each,)) for (each,) in _grammar()[rule])


class Covers:
    def __init__(self, typed: str, scene: Scene) -> None:
        """One pass from the left, in which all the phrases that are under way take each word together."""
        lattice = Lattice(typed, scene)
        self.lattice, self.horizon, self._start, self._end = lattice, 0, lattice.after_gap[0], len(typed)
        self.edges: dict[int, list[Span]] = {self._start: []}  # by a place that phrases lead up to, those from there
        self._under_way: dict[int, list[tuple[_Progress, tuple[Token, ...], int]]] = {}  # by their next word's place
        for place in range(self._start, self._end):
            if place in self.edges or place in self._under_way:
                self._take(place, lattice.at(place))
        self.reached = max(self.edges)  # the end of the line, or the first place that makes no sense

    def _take(self, place: int, tokens: list[Token]) -> None:
        under_way, kinds = self._under_way.pop(place, []), _start_of("word").after
        words: dict[int, list[Token]] = {}
        if place in self.edges:
            under_way.append((_start_of("phrase"), (), PHRASE))
            for token in tokens:
                if token.kind in kinds:
                    words.setdefault(token.end, []).append(token)
        for senses in words.values():
            self._add("word", senses, PHRASE + _WORD)
        for progress, before, cost in under_way:
            if before and (gap := self.lattice.text[before[-1].end : place]):
                cost += PHRASE if _PAUSE.search(gap) and "OFFER" not in progress.after else SPACE
            for token in tokens:
                if step := progress.after.get(token.kind):
                    for rule in step.complete:
                        self._add(rule, (*before, token), cost + _WORD)
                    if step.open:
                        waiting = self._under_way.setdefault(self.lattice.after_gap[token.end], [])
                        waiting.append((step, (*before, token), cost + _WORD))

    def _add(self, rule: str, tokens: Sequence[Token], cost: int) -> None:
        span = Span(rule, tokens, cost, self.lattice.after_gap[tokens[-1].end])
        self.edges[tokens[0].start].append(span)
        self.edges.setdefault(span.next, [])

    def leave_out(self, rule: str) -> bool:
        """Whether there was any phrase of it."""
        was = self.edges
        self.edges = {place: [edge for edge in edges if edge.rule != rule] for place, edges in was.items()}
        return self.edges != was

    def in_order(self) -> Iterator[tuple[int, list[Span]]]:
        """Each cover with its cost, the cheapest first. From `horizon` up, some have been left out."""
        rest = {self._end: 0}
        for place in sorted(self.edges, reverse=True):
            if costs := [edge.cost + rest[edge.next] for edge in self.edges[place] if edge.next in rest]:
                rest[place] = min(costs)
        if self._start not in rest:
            return
        self.horizon, order, found = rest[self._start] + (_MOST_PHRASES_MORE + 1) * PHRASE, count(0, -1), 0
        queue: list[tuple[int, int, int, list[Span]]] = [(rest[self._start], 0, self._start, [])]
        for _ in range(_MOST_STEPS):
            if not queue or found == _MOST_COVERS:
                break
            total, _, place, phrases = heappop(queue)
            if place == self._end:
                found += 1
                yield total, phrases
            for edge in self.edges[place]:
                if edge.next in rest and (more := total - rest[place] + edge.cost + rest[edge.next]) < self.horizon:
                    heappush(queue, (more, next(order), edge.next, [*phrases, edge]))
        self.horizon = queue[0][0] if queue else self.horizon
