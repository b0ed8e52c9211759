"""Every word that could stand at each place in a line, and the cheapest ways for the grammar's phrases to cover it."""

import re
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import cache, cached_property, lru_cache
from heapq import heappop, heappush
from itertools import count
from typing import Literal, NamedTuple, TypeVar

from scorer.inputs.speech.folding import folded, is_letter, lowered
from scorer.inputs.speech.lexicon import TERMINALS, Lexicon, Meaning, Terminal, Who
from scorer.inputs.speech.numerals import numbers_at
from scorer.inputs.speech.tile_words import Tiles, is_in_print, shape_of, tiles_at
from scorer.model.errors import HandError
from scorer.model.tiles import EAST, FLOWERS, KIND, SWAPPED_PLANTS
from scorer.notation.characters import plain
from scorer.notation.grammar import productions
from scorer.notation.parser import parse, split_field, terminal, with_swapped_plants

T = TypeVar("T")
# A rule under a phrase, which names the part that its word plays
Part = Literal["feeder", "after"]

_PAUSE = re.compile("[,;!.]")
_FIELD = re.compile(r"[^ ,、:=\[\]()]+[:=][^ ]+")
_MELD = re.compile(r"(?:[^ ,、:=+\[\]()]+:)?[\[(][^\[\]()]*[\])]")
_WON_FROM = re.compile("的|嘅|[打点放]的")  # 慧兰和老杨的 is a win
_KANA = re.compile("[ぁ-ヶ]")
_IDLE: set[Terminal] = {"CHATTER", "IDLE", "AGAIN", "AFTER", "TURNS", "MODAL"}
_FEWEST_TILES = 8  # of a whole hand, as it is said
MOST_COUNTED, _LEAST_POINTS = 200, 100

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

    GAP = re.compile(r'(?:[ 、,;!"「」『』…]|\.(?![0-9]))*')

    def __init__(self, typed: str, lexicon: Lexicon, players: Sequence[str] = ()) -> None:
        self.typed, self.text, self.lexicon = typed, folded(typed), lexicon
        self.words = [[] if self._is_inside(at) else list(lexicon.words.at(self.text, at)) for at in range(len(typed))]
        self._vocabulary = lexicon.vocabulary.with_players(players) if players else lexicon.vocabulary
        kinds = (kind for found in self.words for _, meanings in found for kind, _ in meanings)
        self._has_a_tally = bool(players) and "TALLY" in kinds
        self._in_print = is_in_print(self.text)
        self._tiles: dict[int, list[tuple[int, Tiles]]] = {}
        self._tokens: dict[int, dict[Terminal, list[Token]]] = {len(typed): {}}
        self._gaps: dict[int, tuple[int, bool]] = {}
        self._names: dict[int, Token] = {}
        for player in sorted(players, key=len):
            for match in _name_pattern(player).finditer(lowered(typed)):
                self._names[match.start()] = Token(*match.span(), "WHO", Who(player))

    def _is_inside(self, at: int) -> bool:
        return is_letter(self.text[at]) and is_letter(self.text[at - 1 : at])

    @cached_property
    def _last_suited(self) -> int | None:
        """Where the hand's last suited tile ends. None if the line lists no hand."""
        count = place = last = 0
        while place < len(self.text):
            end, tiles = max(self._tiles_at(place), default=(place + 1, ()))
            word_end, meanings = self.words[place][-1] if self.words[place] else (0, [])
            if place in self._names:
                end = self._names[place].end
            elif word_end > end or not tiles:
                count += 2 if any(kind in ("CALL", "COPIES") for kind, _ in meanings) else 0
                end = max(end, word_end)
            elif tiles[0] not in FLOWERS:
                count, last = count + len(tiles), end if KIND[tiles[-1]] < EAST else last
            place = end
        return last if count >= _FEWEST_TILES else None

    @property
    def has_tiles(self) -> bool:
        return self._last_suited is not None

    def _tiles_at(self, start: int) -> list[tuple[int, Tiles]]:
        if start not in self._tiles:
            is_none = start >= len(self.text) or self._is_inside(start)
            found = [] if is_none else tiles_at(self.typed, self.text, start, self._in_print)
            if not self.lexicon.rules.scoring.SET_ASIDE.isdisjoint(SWAPPED_PLANTS):  # 菊 must be written as 7f
                found = [(end, with_swapped_plants(tiles)) for end, tiles in found]
            self._tiles[start] = found
        return self._tiles[start]

    def tiles_between(self, start: int, end: int) -> Tiles:
        return next((tiles for last, tiles in self._tiles_at(start) if last == end), ())

    def after_gap(self, place: int) -> tuple[int, bool]:
        """Where the next word starts, and whether a comma or the like comes before it."""
        if place not in self._gaps:
            gap = self.GAP.match(self.text, place)
            assert gap
            self._gaps[place] = gap.end(), bool(_PAUSE.search(gap[0]))
        return self._gaps[place]

    def at(self, start: int) -> dict[Terminal, list[Token]]:
        if start not in self._tokens:
            by_kind: dict[Terminal, list[Token]] = {}
            for token in dict.fromkeys(self.found_at(start)):
                by_kind.setdefault(token.kind, []).append(token)
            self._tokens[start] = by_kind
        return self._tokens[start]

    def found_at(self, start: int) -> Iterator[Token]:
        """A name comes before any word that it overlaps, unless that word holds all of it and more: 南 and 南家."""
        name, field = self._names.get(start), _FIELD.match(self.typed, start)
        if name:
            yield name
        elif field and field[0].isascii() and self._vocabulary.word_of(split_field(field[0])[0] + ":"):
            yield from self._notation(start)  # `seven-pairs:on` is an option gone wrong, and no pattern
            return
        for token in (*self._words(start), *self._numbers(start), *self._groups(start), *self._notation(start)):
            over = [each for each in self._names.values() if start <= each.start < token.end]
            cuts_a_name = any(token.end < each.end or token.kind in _IDLE for each in over)
            if not cuts_a_name and (not name or token.end > name.end):
                yield token

    def _words(self, start: int) -> Iterator[Token]:
        longest = 0  # of the words that mean something, which are never dropped as a run of chatter
        for end, meanings in reversed(self.words[start]):
            longest = longest or (end if any(each.kind not in _IDLE for each in meanings) else 0)
            for each in meanings:
                if not (end < longest and each.kind in _IDLE) and not self._is_out_of_place(each, start, end):
                    yield Token(start, end, *each)
        sign = self.text[start]
        if sign == "+" and not self._tiles_at(self.after_gap(start + 1)[0]):
            yield Token(start, start + 1, "PLUS")
        elif sign in "・/:" or (sign == "-" and not self.text[start + 1 : start + 2].isdecimal()):
            yield Token(start, start + 1, "FILLER")

    def _joins_players(self, start: int, end: int) -> bool:
        before, after = self.text[:start].rstrip(), self.after_gap(end)[0]
        second = self._names.get(after)
        first = next((each for each in self._names.values() if each.end == len(before)), None)
        if second and _WON_FROM.match(self.text, second.end) and not (first and "、" in self.text[: first.start]):
            return False
        precedes_one = second or self.text[after + 1 : after + 2] == "家"
        return self.typed[start:end] == "和" and bool((first or before.endswith("家")) and precedes_one)

    def _is_out_of_place(self, meaning: Meaning, start: int, end: int) -> bool:
        match meaning.kind:
            case "AND" if self.text[start:end] == "和":
                return not self._joins_players(start, end)
            case "TAKES":
                return self._joins_players(start, end)
            case "WIND":  # W1 is a tile
                return is_letter(self.text[start]) and self.text[start + 1 : end + 1].isdecimal() and self.has_tiles
            case "WHO" if self._names and Meaning("CHATTER") in self.lexicon.meanings(self.text[start:end]):
                return True  # Right, Ben won
            case "COUNTED" if self.tiles_between(start, end):  # 中两个马, but 中发白
                return self._is_among_tiles(end)
            case "WHO":  # 34m east east ron 5m
                return 0 < start < (self._last_suited or 0) and bool(self.tiles_between(start, end))
            case "BARE":  # ドラ130符
                return self.text[end : end + 1].isdecimal()
            case "MEASURE":  # 一根 is a pattern
                return any(kind == "REPEATED" for kind, _ in self.lexicon.meanings(self.text[start:end]))
            case "OTHERS" | "PRONOUN" if self.text[start:end] == "他":  # in Japanese it is the others
                return bool(_KANA.search(self.text)) == (meaning.kind == "PRONOUN")
            case "MARK":
                return not self.has_tiles
            case "SAID" if tiles := self.tiles_between(start, end):
                # 中 is a tile among tiles. Standing apart after them, it may be the yaku. 春夏秋冬 is always flowers.
                is_apart = start >= (self._last_suited or 0) and self.after_gap(start - 1)[0] == start
                return tiles[0] in FLOWERS or (self.has_tiles and not is_apart)
        return False

    def _is_among_tiles(self, end: int) -> bool:
        return self.has_tiles or any(KIND[tiles[0]] >= EAST for _, tiles in self._tiles_at(end))

    def _numbers(self, start: int) -> Iterator[Token]:
        found = numbers_at(self.text, start)
        for end, text in found:
            number = Decimal(text)
            is_a_tile = self._tiles_at(start) if self.has_tiles else self.tiles_between(start, end)
            is_money = is_a_tile and Meaning("MONEY") in self.lexicon.meanings(self.text[end:][:1])
            fits: dict[Terminal, bool] = {
                "NUMBER": number < MOST_COUNTED and end == max(found)[0],
                "AMOUNT": number >= _LEAST_POINTS and not (is_a_tile and (self.has_tiles or not is_money)),
                "FIGURE": self._has_a_tally,
                "COPIES": self.text[start:end] in ("two", "three"),
                "OFFER": self.text[start] in "123567" and self.text[start + 1 : end + 1] == "]",
            }
            yield from (Token(start, end, kind, number) for kind, is_so in fits.items() if is_so)

    def _groups(self, start: int, place: int | None = None, before: Tiles = ()) -> Iterator[Token]:
        """Tiles, and the sets that they make with those that follow with no gap."""
        for end, tiles in self._tiles_at(place or start):
            is_a_count = not before and self.text[start:end] in self.lexicon.counting
            if is_a_count and not self._is_among_tiles(end):
                continue
            if not before:
                yield Token(start, end, "HELD" if self.has_tiles else "TILES", tiles=tiles)
                if tiles[0] in FLOWERS and not self.has_tiles and self._vocabulary.knows("flowers:"):
                    yield Token(start, end, "FLOWERS", tiles=tiles)
            if len(joined := before + tiles) <= 4:
                if shape := shape_of(joined):
                    yield Token(start, end, shape, tiles=joined)
                if shape == "ONE" and self.has_tiles:
                    yield Token(start, end, "WINNING", tiles=joined)
                if len(joined) > 2:
                    yield Token(start, end, "SET", tiles=joined)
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


@lru_cache(maxsize=64)
def _name_pattern(player: str) -> re.Pattern[str]:
    return re.compile(whole(lowered(plain(player))).replace("_", "[_ ]") + "(?:さん|くん|君|ちゃん|様)?")


def whole(word: str) -> str:
    """A regular expression for a word, which in Latin letters is not part of a longer one."""
    return ("(?<![a-z])" if is_letter(word[0]) else "") + re.escape(word) + ("(?![a-z])" if is_letter(word[-1]) else "")


Parts = tuple[tuple[str, Token], ...]  # each word, with the rule above it


class Span(NamedTuple):
    """The words that make one phrase of the grammar."""

    rule: str
    parts: Parts

    @property
    def first(self) -> Token:
        return self.parts[0][1]

    @property
    def end(self) -> int:
        return self.parts[-1][1].end

    def tokens(self, *names: Terminal | Part) -> list[Token]:
        """Those of these kinds, or in these parts."""
        return [token for part, token in self.parts if part in names or token.kind in names]

    def values(self, of: type[T], *names: Terminal | Part) -> list[T]:
        """Those of one type, among these words or else among all."""
        tokens = self.tokens(*names) if names else (token for _, token in self.parts)
        return [token.value for token in tokens if isinstance(token.value, of)]

    def one(self, of: type[T], *names: Terminal | Part) -> T:
        return self.values(of, *names)[0]


class _Node:
    """A rule's alternatives, with their common beginnings shared."""

    def __init__(self) -> None:
        self.terminals: dict[Terminal, _Node] = {}
        self.rules: dict[str, _Node] = {}
        self.is_end = False


@cache
def _rules() -> dict[str, _Node]:
    roots: dict[str, _Node] = {}
    for name, alternatives in productions("speech").items():
        for symbols in alternatives:
            node = roots.setdefault(name, _Node())
            for symbol in symbols:
                if symbol.isupper():
                    node = node.terminals.setdefault(TERMINALS[symbol], _Node())
                else:
                    node = node.rules.setdefault(symbol, _Node())
            node.is_end = True
    return roots


@cache
def _first(rule: str) -> frozenset[Terminal]:
    root = _rules()[rule]
    return frozenset(root.terminals).union(*(_first(each) for each in root.rules))


@lru_cache(maxsize=1024)
def _rules_from(kinds: frozenset[Terminal]) -> list[str]:
    return [rule for rule in _rules()["start"].rules if not kinds.isdisjoint(_first(rule))]


class Covers:
    def __init__(self, lattice: Lattice) -> None:
        self.lattice, self.horizon = lattice, 0
        self._matches: dict[tuple[str, int], list[tuple[int, int, Parts]]] = {}  # each with its end and cost
        self._start, self._end = lattice.after_gap(0)[0], len(lattice.typed)
        self.edges: dict[int, list[tuple[int, int, Span]]] = {}  # by a place that phrases lead up to, those from there
        waiting = {self._start}
        while waiting:
            place = waiting.pop()
            self.edges[place] = list(self._phrases_at(place))
            waiting |= {end for end, _, _ in self.edges[place]} - self.edges.keys()
        self.reached = max(self.edges)  # the end of the line, or the first place that makes no sense

    def _phrases_at(self, place: int) -> Iterator[tuple[int, int, Span]]:
        for rule in _rules_from(frozenset(self.lattice.at(place))):
            if rule == "word":
                yield from self._words_at(place)
            for end, cost, parts in self._match(rule, place) if rule != "word" else ():
                yield self.lattice.after_gap(end)[0], cost + PHRASE, Span(rule, parts)

    def _words_at(self, place: int) -> Iterator[tuple[int, int, Span]]:
        """One phrase for each spelling, with all its senses as its parts."""
        by_end: dict[int, list[tuple[str, Token]]] = {}
        kinds = _first("word")
        for kind, tokens in self.lattice.at(place).items():
            for token in tokens if kind in kinds else ():
                by_end.setdefault(token.end, []).append(("", token))
        for end, parts in by_end.items():
            yield self.lattice.after_gap(end)[0], PHRASE + _WORD, Span("word", tuple(parts))

    def _match(self, rule: str, place: int) -> list[tuple[int, int, Parts]]:
        if _first(rule).isdisjoint(self.lattice.at(place)):
            return []
        if (rule, place) not in self._matches:
            part = "" if rule.startswith("_") else rule
            found = self._follow(_rules()[rule], place, 0, ())
            self._matches[rule, place] = [
                (end, cost, tuple((own or part, token) for own, token in parts)) for end, cost, parts in found
            ]
        return self._matches[rule, place]

    def _follow(self, node: _Node, end: int, cost: int, parts: Parts) -> Iterator[tuple[int, int, Parts]]:
        if node.is_end:
            yield end, cost, parts
        if not (node.terminals or node.rules):
            return
        place, pauses = self.lattice.after_gap(end)
        tokens = self.lattice.at(place)
        if place > end:
            cost += PHRASE if pauses and "OFFER" not in tokens else SPACE
        for kind, some in tokens.items():
            for token in some if kind in node.terminals else ():
                yield from self._follow(node.terminals[kind], token.end, cost + _WORD, (*parts, ("", token)))
        for rule, after in node.rules.items() if tokens else ():
            for last, more, inner in self._match(rule, place):
                yield from self._follow(after, last, cost + more, parts + inner)

    def leave_out(self, rule: str) -> bool:
        """Whether there was any phrase of it."""
        was = self.edges
        self.edges = {place: [edge for edge in edges if edge[2].rule != rule] for place, edges in was.items()}
        return self.edges != was

    def in_order(self) -> Iterator[tuple[int, list[Span]]]:
        """Each cover with its cost, the cheapest first. From `horizon` up, some have been left out."""
        rest = {self._end: 0}
        for place in sorted(self.edges, reverse=True):
            if costs := [cost + rest[end] for end, cost, _ in self.edges[place] if end in rest]:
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
            for end, cost, phrase in self.edges[place]:
                if end in rest and (more := total - rest[place] + cost + rest[end]) < self.horizon:
                    heappush(queue, (more, next(order), end, [*phrases, phrase]))
        self.horizon = queue[0][0] if queue else self.horizon
