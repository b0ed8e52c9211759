"""What a line says of one winner: values, tiles and melds."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from scorer.inputs.speech.lexicon import NON_DEALER, Points, Saying, Term, Who
from scorer.inputs.speech.numerals import Tiles
from scorer.inputs.speech.scene import UNCOUNTED, Misread, Scene, Unclear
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
    with_honba: Sequence[str] = ()  # the points once the honba are in, if they are said
    says_plus: bool = False
    _last: str = field(default="", compare=False)  # the last phrase's rule, or `plus`

    def say(self, *terms: Term, patterns: Sequence[str] = ()) -> None:
        added = []
        self.patterns += patterns
        for term in terms:
            if term.name == "dealer" or (term.name == "seat" and term.value in SEAT_LETTERS):
                self.seats.append(Who(seat=SEAT_LETTERS.index(term.value or "E")))
            elif self._last == "plus":
                added.append(term)
            elif term.value or term not in self.terms:
                self.terms.append(term)
        if self._last == "plus" and (added or self.patterns):
            self.added.append(Saying(tuple(added), tuple(self.patterns)))
        self._last = "said" if terms or patterns else self._last

    def add_tiles(self, name: str, tiles: Tiles) -> None:
        """To a word that takes tiles, such as `horses`."""
        self.mentions.discard(name)
        is_begun = bool(self.terms) and self.terms[-1].name == name and not self.terms[-1].value.isdecimal()
        self.terms.append(Term(name, (self.terms.pop().value if is_begun else "") + mpsz(tiles)))

    def hear(self, word: Uttered, scene: Scene) -> None:
        if "PLUS" in word.senses:
            self.says_plus |= word.text != "+"
            self._last = "plus" if self.points or any(map(scene.is_a_value, self.terms)) else "said"
        elif word.is_denied != ("DENIED" in word.senses):
            self._deny(word)
        elif word.rule == "word":
            self._hear_word(word, scene)
            self._last = "word" if word.has("MELD") else "said"
        else:
            self._hear_phrase(word, word.values(Decimal), scene)
            self._last = "said" if word.rule in ("count", "points") else word.rule

    def _hear_word(self, word: Uttered, scene: Scene) -> None:
        if word.has("FLOWERS"):
            self.add_tiles("flowers", word.tiles)
        elif sense := word.first(("SAID", "BARE", "FIELD", "DENIED")):
            terms, patterns = word.one(Saying, sense)
            self.say(*terms, patterns=patterns)
        elif word.has("MELD"):
            self.melds.append(word.one(str, "MELD"))
        elif word.has("OF_TILES", "WAIT", "WAITING", "GLOSS", "DICE", "UNIT"):
            gloss = ["gloss"] if word.has("GLOSS", "UNIT") else []
            self.mentions.update([word.tile_word] if word.tile_word else word.values(str, "DICE") or gloss)
        elif known := scene.known.keys() & word.values(str, "COUNTED"):  # plus the honba
            self.mentions.update(f"unknown-{name}" for name in known if scene.known[name] == "0")
        else:
            raise word.stray()

    def _hear_phrase(self, word: Uttered, numbers: list[Decimal], scene: Scene) -> None:
        match word.rule:
            case "tile_word":
                self.add_tiles(word.tile_word, word.tiles)
            case "repeated" if numbers[0] in range(1, _MOST_REPEATS + 1):
                self.say(patterns=word.one(Saying).patterns * int(numbers[0]))
            case "count":  # in 十六番，还有两个花 they may be counted already
                name, *noun = word.values(str)
                if noun and noun[0] not in scene.slang.counts.get(name, "").split():
                    raise Misread(tr(UNCOUNTED))
                if "AGAIN" in word.before and name in scene.slang.sums and any(map(scene.is_a_value, self.terms)):
                    raise Unclear(tr("A stated value is the whole value. Give the total, or only the names."))
                self.say(Term(name, str(numbers[0])))
            case "dice" if numbers[0] == 2 or not word.holds("MEASURE", "COPIES"):
                first = numbers[-1] if word.holds("MEASURE", "COPIES") else numbers[0]  # 两个三
                self.terms.append(Term(word.one(str), f"{first},{numbers[-1]}"))
            case "points" if not self.points:
                self.points, *self.with_honba = _payouts(word)
            case "round" if all(deal in (1, 2, 3, 4) for deal in numbers):
                self.terms.append(Term("round", SEAT_LETTERS[word.one(Who).seat or 0]))
                self.terms += [Term("deal", str(deal)) for deal in numbers if scene.seating]
            case "seat":
                self.seats.append(word.one(Who))
            case "tiles" | "copies":
                if self.tiles and (self.winning or self._last == "said"):
                    raise Unclear(tr("Give all the tiles of the hand together, and then the winning tile."))
                self.tiles += word.tiles
            case "bracket":  # In `[555z,2]` the digit says who fed it, plus 4 for an added kong.
                tiles, offer = word.tiles, int(sum(numbers))
                kind = "chi" if word.holds("RUN") else "addkan" if offer > 4 else "pon" if len(tiles) == 3 else "kan"
                self.calls.append(Call([kind], tiles, None if kind == "chi" else _OFFERS[offer % 4]))
            case "repeated" | "dice" | "points" | "round" | "times":
                raise Misread(tr(UNCOUNTED))
            case rule if rule != "wait":
                raise word.stray()

    def _deny(self, word: Uttered) -> None:
        if word.has("WHO"):
            self.seats.append(NON_DEALER)
        elif sense := word.first(("SAID", "DENIED")):
            self.absent.append(word.one(Saying, sense))
        elif word.has("COUNTED", "OF_TILES", "WAIT", "GLOSS", "UNIT"):
            self.absent += [Saying((Term(name),)) for name in word.values(str, "COUNTED")]
            self.mentions.update(f"no-{name}" for name in (*word.values(str, "COUNTED"), word.tile_word) if name)
        else:
            raise word.stray()


def _payouts(word: Uttered) -> list[str]:
    """What is paid, and after は what that becomes. The オール of 2000は2100オール is of both."""
    payouts: list[list[Decimal]] = [[]]
    for token in word.tokens:
        if token.kind == "BECOMES":
            payouts.append([])
        elif isinstance(token.value, Points):
            payouts[-1] += token.value.shares
        elif isinstance(token.value, Decimal):
            payouts[-1].append(token.value * 100 if token.kind == "NUMBER" else token.value)  # 13-26
    return ["/".join(map(str, shares)) + ("all" if word.holds("ALL", "EACH") else "") for shares in payouts]
