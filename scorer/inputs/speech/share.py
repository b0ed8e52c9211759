"""What a line says of one winner: values, tiles and melds."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from scorer.inputs.speech.lattice import Lattice, Span, Token
from scorer.inputs.speech.lexicon import NON_DEALER, Points, Saying, Term, Who
from scorer.inputs.speech.scene import Misread, Scene, Unclear
from scorer.inputs.speech.tile_words import Tiles
from scorer.inputs.speech.words import Uttered
from scorer.model.hand import SEAT_LETTERS
from scorer.model.tiles import KIND, mpsz
from scorer.text.language import tr

RON, TSUMO = Term("ron"), Term("tsumo")
_OFFERS = (None, Who(offset=-1), Who(offset=2), Who(offset=1))
_MOST_REPEATS = 8


@dataclass(eq=False)
class Call:
    kinds: Sequence[str]  # those that it may be
    tiles: Tiles = ()
    feeder: Who | None = None
    owners: Sequence[Who | None] = (None,)  # whose it may be; None is the winner
    is_earlier: bool = False
    is_another: bool = False  # 又, or `another`
    is_supplied: bool = False  # only told of as fed

    @property
    def may_be_fed(self) -> bool:
        return not self.feeder and self.kinds[0] in ("kan", "pon", "chi", "twelve")

    @property
    def may_be_robbed(self) -> bool:
        return not (self.feeder or self.is_earlier) and ("addkan" in self.kinds or len(self.kinds) > 1)

    def takes(self, tiles: Tiles) -> bool:
        return not tiles or not self.tiles or KIND[tiles[0]] in map(KIND.__getitem__, self.tiles)

    def is_told_again(self, new: "Call", tiles: Tiles, is_another: bool) -> bool:
        """下雨了，暗杠 is one kong, and so is 碰了六万，又摸到杠了."""
        if not self.takes(tiles) or (self.feeder and new.feeder and self.feeder != new.feeder):
            return False
        if {*self.kinds, *new.kinds} == {"pon", "twelve"}:
            return bool(self.feeder) != bool(new.feeder) and bool(self.feeder or self.kinds == ["twelve"])
        if self.kinds == ["pon"] and not new.feeder and (len(new.kinds) > 1 or new.kinds == ["addkan"]):
            return "addkan" in new.kinds or (len(new.kinds) > 1 and not (tiles and not self.tiles))
        is_a_kong = len(new.kinds) > 1 and self.kinds[0].endswith("kan")
        return not is_another and self.kinds[0] not in ("pon", "chi") and (is_a_kong or new.kinds[0] in self.kinds)

    def merge(self, new: "Call", tiles: Tiles) -> None:
        if self.kinds == ["pon"] and new.kinds != ["twelve"]:
            self.kinds, self.feeder, tiles, self.tiles = ["addkan"], None, (self.tiles or tiles)[:1], ()
        elif len(new.kinds) == 1 and self.kinds != ["twelve"]:
            self.kinds = new.kinds
        self.owners = new.owners if list(self.owners) == [None] else self.owners
        self.feed(self.feeder or new.feeder, tiles)
        self.tiles = () if self.kinds == ["twelve"] else self.tiles

    def feed(self, feeder: Who | None, tiles: Tiles) -> None:
        """One tile stands for a whole pung or kong."""
        self.feeder, self.kinds = feeder, self.kinds[:1] if feeder else self.kinds
        kind = self.kinds[0] if self.kinds else "kan"
        if len(tiles) == 1 or (len(tiles) == 4 and kind == "pon" and feeder):
            tiles = tiles[:1] * (4 if kind.endswith("kan") else 3 if kind == "pon" else 0)
        self.tiles = self.tiles or tiles


@dataclass
class Share:
    who: Who | None = None
    is_carried: bool = False  # the winner only by having been the last subject
    has_won: bool = False
    seats: list[Who] = field(default_factory=list)  # what else says where the winner sits, as 親満 does
    tiles: Tiles = ()
    winning: Tiles = ()
    calls: list[Call] = field(default_factory=list)
    melds: list[str] = field(default_factory=list)  # in notation
    terms: list[Term] = field(default_factory=list)
    patterns: list[str] = field(default_factory=list)
    absent: list[Saying] = field(default_factory=list)
    added: list[Saying] = field(default_factory=list)  # what follows "plus"
    mentions: set[str] = field(default_factory=set)  # what the notation has no word for: `wild`, `no-wild`, `5m`
    points: str = ""
    with_honba: str = ""  # the points once the honba are in
    says_plus: bool = False
    _last: str = field(default="", compare=False)  # the last phrase's rule, or `plus`

    def say(self, saying: Saying) -> None:
        added = []
        self.patterns += saying.patterns
        for term in saying.terms:
            if term.name == "dealer" or (term.name == "seat" and term.value in SEAT_LETTERS):
                self.seats.append(Who(seat=SEAT_LETTERS.index(term.value or "E")))
            elif self._last == "plus":
                added.append(term)
            elif term.value or term not in self.terms:
                self.terms.append(term)
        if self._last == "plus" and (added or self.patterns):
            self.added.append(Saying(tuple(added), tuple(self.patterns)))
        self._last = "said" if saying.terms or saying.patterns else self._last

    def win_on(self, tokens: Sequence[Token]) -> None:
        for token in tokens:
            if self.winning:
                raise Unclear(tr("Give one winning tile, with all the other tiles of the hand."))
            self.winning = token.tiles

    def add_tiles(self, name: str, tiles: Tiles) -> None:
        """To a word that takes tiles, such as `horses`."""
        self.mentions.discard(name)
        is_begun = bool(self.terms) and self.terms[-1].name == name and not self.terms[-1].value.isdecimal()
        self.terms.append(Term(name, (self.terms.pop().value if is_begun else "") + mpsz(tiles)))

    def hear(self, word: Uttered, scene: Scene, lattice: Lattice) -> bool:
        """False if the word says nothing of a win."""
        span, rule = word.span, word.span.rule
        numbers = span.values(Decimal)
        if word.has("PLUS"):
            self.says_plus |= word.text != "+"
            rule = "plus" if self.points or any(map(scene.is_a_value, self.terms)) else "word"
        elif word.is_denied != word.has("DENIED"):
            return self._deny(word)
        elif word.has("FLOWERS") or rule == "tile_word":
            self.add_tiles("flowers" if word.senses else span.one(str), tiles_in(span))
        elif sense := word.first(("SAID", "BARE", "FIELD", "DENIED")):
            self.say(span.one(Saying, sense))
        elif word.has("MELD"):
            self.melds.append(span.one(str, "MELD"))
        elif word.has("OF_TILES", "WAIT", "WAITING", "GLOSS", "DICE", "UNIT"):
            gloss = ["gloss"] if word.has("GLOSS", "UNIT") else []
            self.mentions.update(span.values(str, "OF_TILES", "DICE")[:1] or gloss)
        elif rule == "repeated" and numbers[0] in range(1, _MOST_REPEATS + 1):
            for _ in range(int(numbers[0])):
                self.say(span.one(Saying))
        elif rule == "count":
            name, *noun = span.values(str, "UNIT", "COUNTED", "SETTING", "OF_TILES")
            if noun and noun[0] not in scene.slang.counts.get(name, "").split():
                raise Misread(tr("Say what the number counts, as in `8fan`."))
            if "AGAIN" in word.before and name in scene.slang.sums and any(map(scene.is_a_value, self.terms)):
                raise Unclear(tr("A stated value is the whole value. Give the total, or only the names."))  # 还有两个花
            self.say(Saying((Term(name, str(numbers[0])),)))
        elif rule == "dice" and (numbers[0] == 2 or not span.tokens("MEASURE", "COPIES")):
            first = numbers[-1] if span.tokens("MEASURE", "COPIES") else numbers[0]  # 两个三
            self.terms.append(Term(span.one(str), f"{first},{numbers[-1]}"))
        elif rule == "points" and not self.points:
            before, after = [token for part, token in span.parts if part != "after"], span.tokens("after")
            is_each = bool(span.tokens("ALL", "EACH"))  # of both, in 2000は2100オール
            self.points, self.with_honba = _payout(before, is_each), _payout(after, is_each) if after else ""
        elif rule in ("round", "seat") and (named := self._wind_pung(span, scene, lattice)):
            self.say(named)
        elif rule == "round" and all(deal in (1, 2, 3, 4) for deal in numbers):
            self.terms.append(Term("round", SEAT_LETTERS[span.one(Who).seat or 0]))
            self.terms += [Term("deal", str(deal)) for deal in numbers if scene.seating]
        elif rule == "seat":
            self.seats.append(span.one(Who))
        elif rule in ("tiles", "copies"):
            if self.tiles and (self.winning or self._last == "said"):
                raise Unclear(tr("Give all the tiles of the hand together, and then the winning tile."))
            self.tiles += tiles_in(span)
        elif rule == "bracket":  # In `[555z,2]` the digit says who fed it, plus 4 for an added kong.
            tiles, offer = tiles_in(span), int(sum(numbers))
            kind = "chi" if span.tokens("RUN") else "addkan" if offer > 4 else "pon" if len(tiles) == 3 else "kan"
            self.calls.append(Call([kind], tiles, None if kind == "chi" else _OFFERS[offer % 4]))
        elif rule in ("repeated", "dice", "points", "round", "times"):
            raise Misread(tr("Say what the number counts, as in `8fan`."))
        elif known := scene.known.keys() & span.values(str, "COUNTED"):  # plus the honba
            self.mentions.update(f"unknown-{name}" for name in known if scene.known[name] == "0")
        elif rule != "wait":
            return False
        self._last = "said" if rule in ("word", "count", "points") and not word.has("MELD") else rule
        return True

    @staticmethod
    def _wind_pung(span: Span, scene: Scene, lattice: Lattice) -> Saying | None:
        """A game knows the winds, so there 门风南 is a pung of it."""
        senses = scene.lexicon.meanings(lattice.text[span.first.start : span.first.end])
        found = [value for kind, value in senses if kind == "SAID" and isinstance(value, Saying)]
        return found[0] if found and scene.seating and span.first.kind != "WIND" and not lattice.has_tiles else None

    def _deny(self, word: Uttered) -> bool:
        span = word.span
        if word.has("WHO"):
            self.seats.append(NON_DEALER)
        elif sense := word.first(("SAID", "DENIED")):
            self.absent.append(span.one(Saying, sense))
        elif word.has("COUNTED", "OF_TILES", "WAIT", "GLOSS", "UNIT"):
            self.absent += [Saying((Term(name),)) for name in span.values(str, "COUNTED")]
            self.mentions.update(f"no-{name}" for name in span.values(str, "COUNTED", "OF_TILES"))
        else:
            return False
        return True


def tiles_in(phrase: Span) -> Tiles:
    tiles = next(token.tiles for _, token in phrase.parts if token.tiles)
    (copies,) = phrase.values(Decimal) if phrase.rule == "copies" else [Decimal(1)]
    if copies not in (1, 2, 3, 4):
        raise Unclear(tr("Say what the number counts, as in `8fan`."))
    return tiles * int(copies)


def _payout(tokens: list[Token], is_each: bool) -> str:
    shares: list[Decimal] = []
    for token in tokens:
        if isinstance(token.value, Points):
            shares += token.value.shares
        elif isinstance(token.value, Decimal):
            shares.append(token.value * 100 if token.kind == "NUMBER" else token.value)  # 13-26
    return "/".join(map(str, shares)) + ("all" if is_each else "")
