"""What the phrases of a line say, sorted by subject, before any of it is notation."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from scorer.inputs.speech.lattice import Lattice, Token
from scorer.inputs.speech.phrases import Phrase
from scorer.inputs.speech.scene import NON_DEALER, NoWinner, Scene, Unclear
from scorer.inputs.speech.tile_words import Tiles
from scorer.model.tiles import mpsz
from scorer.notation.parser import split_field
from scorer.text.language import tr

_OPPOSITE = {"TSUMO": "ron", "RON": "tsumo"}
_HOW_WON = {"RON": "ron", "DISCARD": "ron", "EITHER": "ron", "TSUMO": "tsumo", "ROBS": "chankan"}
_OFFERS = {"1": "left", "2": "across", "3": "right"}
_MOST_REPEATS = 8


class Call(NamedTuple):
    kinds: Sequence[str]  # a kong that is not said to be open or concealed may be either
    tiles: Tiles
    feeder: str = ""
    owners: Sequence[str] = ("",)  # whose it may be; "" is the winner


@dataclass
class Share:
    """What is said of one winner."""

    who: str = ""
    is_bare: bool = True  # named with no verb
    seats: list[str] = field(default_factory=list)  # what else says where the winner sits, as 親満 does
    tiles: Tiles = ()
    winning: Tiles = ()
    calls: list[Call] = field(default_factory=list)
    melds: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    patterns: list[str] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)
    added: list[str] = field(default_factory=list)  # the words after "plus"
    points: str = ""
    with_honba: str = ""  # the points once the honba are in
    is_slang: bool = False
    has_won: bool = False
    is_aside: bool = False  # named only as doing something else


class Statement:
    def __init__(self, phrases: Sequence[Phrase], scene: Scene, lattice: Lattice) -> None:
        self._scene, self._lattice, self._has_tiles = scene, lattice, lattice.has_tiles
        self._other = ""  # the last subject, unless that was the winner
        self._is_late = False  # the winner's name is bare, and opens a clause after the win was told
        self.shares = [Share()]
        self.payers: list[str] = []
        self.lists: list[tuple[str, bool, list[str]]] = []  # a word, whether it is so, and of whom
        self.events: list[str] = []
        self.marks: set[str] = set()  # the kinds of word, and of phrase, that bear on the whole line
        self.amount = ""
        self.tallies: set[str] = set()  # keywords, such as `final`
        self.figures: list[tuple[str, str]] = []  # whose, and how much
        self._last = ""  # the rule of the last phrase that said something
        self._last_end = 0
        for phrase in _with_targets_placed(phrases):
            if phrase.rule != "filler":
                rule = "tile_word" if self._continues_a_word(phrase) else phrase.rule
                self._check_subject(phrase)
                self._take(phrase)
                self._last, self._last_end = rule, phrase.parts[-1][1].end

    @property
    def is_only_words(self) -> bool:
        """Whether it tells of no win, payment or event."""
        return self.shares == [Share(words=self._share.words)] and not (self.payers or self.events or self.amount)

    @property
    def _share(self) -> Share:
        return self.shares[-1]

    def _check_subject(self, phrase: Phrase) -> None:
        """A bare name is no winner if it does something else, as in 七对，庄家买马三条 and 満貫ツモ 田中リーチ."""
        first = phrase.parts[0][1]
        if self._last != "subject" or not self._share.is_bare or self._lattice.after_gap(self._last_end)[1]:
            return
        is_the_tables = phrase.rule == "tile_word" and phrase.tokens("OF_TILES")[0].value != "flowers"
        is_anyones = self._scene.seating and (phrase.rule == "call" or "LISTED" in self._lattice.at(first.start))
        if (is_the_tables and first.start == self._last_end) or (self._is_late and (is_the_tables or is_anyones)):
            self._share.is_aside = True

    def _take(self, phrase: Phrase) -> None:
        """A word in a role means the same in every phrase. The rest is up to the phrase's own method."""
        self.marks.update(token.kind for token in phrase.tokens("ALSO", "SEVERAL", "CORRECTION", "PAYS", "REPAYS"))
        if phrase.rule in ("listed", "unlisted"):
            self.marks.discard("ALSO")
        for token in phrase.tokens("winner"):
            self._name_winner(token, phrase.rule == "subject")
        self.payers += [token.value for token in phrase.tokens("payer")]
        if phrase.parts[0][0] == "payer" and self._scene.seating and not phrase.tokens("winner"):
            self._other = self.payers[-1]
        elif phrase.rule != "call" and self._other in self.payers:
            self._other = ""
        for token in phrase.tokens("winning"):
            if self._share.winning or not self._has_tiles:
                raise Unclear(tr("Give one winning tile, with all the other tiles of the hand."))
            self._share.winning = token.tiles
        if phrase.rule != "absent":
            self._share.has_won |= phrase.rule in ("win", "deal_in", "doubtful", "winning_tile")
            for token in phrase.tokens(*_HOW_WON, "ENDING", "OF_PAYER"):
                self._say(_HOW_WON.get(token.kind, token.value))
        own: Callable[[Phrase], None] | None = getattr(self, f"_{phrase.rule}", None)
        if own:
            own(phrase)

    def _name_winner(self, token: Token, is_bare: bool) -> None:
        if token.value == NON_DEALER:
            self._share.seats.append(NON_DEALER)
            return
        seat = self._scene.seat(token.value)
        if self._share.who and self._scene.seat(self._share.who) != seat:
            self.shares.append(Share())
        share, follows_a_pause = self._share, self._lattice.after_gap(self._last_end)[1]
        is_told = bool(share.has_won or share.patterns or share.points or share.words) and not share.who
        self._is_late = is_told and (bool(self._scene.seating) or (follows_a_pause and not self._has_tiles))
        share.who, share.is_aside, self._other = token.value, False, ""
        self._share.is_bare &= is_bare
        if is_bare and self._last == "win" and token.start == self._last_end:  # 胡庄家 may be "wins off the dealer"
            self.marks.add("doubtful")
        if is_bare and token.kind == "WHO" and self._last == "said" and token.is_also_a_tile:
            self.marks.add("wind among names")

    def _say(self, notation: str) -> None:
        for word in notation.split():
            key, value = split_field(word)
            known = self._scene.lexicon.vocabulary.word_of(word)
            name = known.name if known else key
            if name == "as":
                self._share.patterns += value.split(",")
            elif name == "dealer" or (name == "seat" and value in "ESWN"):
                self._share.seats.append(value or "E")
            elif self._last == "plus":
                self._share.added.append(word)
            elif value or word not in self._share.words:
                self._share.words.append(word)
        if self._last == "plus" and self._share.patterns:
            self._share.added.append("")

    def _doubtful(self, _: Phrase) -> None:
        self.marks.add("doubtful")

    def _listed(self, phrase: Phrase) -> None:
        (word,) = phrase.tokens("LISTED", "UNLISTED")
        people = [each.value for each in phrase.tokens("WHO", "GROUP")]
        if phrase.tokens("EXCEPT", "EXCEPT_AFTER"):
            if "none" in people:
                raise Unclear(tr("Say which player is meant, by name or by seat."))
            people = [each.value for each in phrase.tokens("WHO")]
            self.lists.append((word.value, True, ["rest"]))
        self.lists.append((word.value, phrase.rule == "listed", people))
        self.marks.update(token.kind for token in phrase.tokens("ONLY", "HEADS"))

    _unlisted = _listed

    def _transfer(self, phrase: Phrase) -> None:
        if amounts := phrase.tokens("amount", "sum"):
            if self.amount:
                raise Unclear(tr("Give one payment a line."))
            self.amount = amounts[0].value
            self.marks.update(token.kind for token in amounts)

    _sum = _transfer

    def _event(self, phrase: Phrase) -> None:
        self.events += [token.value for token in phrase.tokens("EVENT")]

    def _tally(self, phrase: Phrase) -> None:
        self.tallies.update(token.value for token in phrase.tokens("TALLY"))

    def _figure(self, phrase: Phrase) -> None:
        (who,), (figure,) = phrase.tokens("holder"), phrase.tokens("FIGURE")
        self.figures.append((who.value, "-" * bool(phrase.tokens("MINUS")) + figure.value))
        self._tally(phrase)

    def _said(self, phrase: Phrase) -> None:
        (token,) = phrase.tokens("SAID", "REPEATED", "BARE", "FIELD", "MELD")
        times = [each.value for each in phrase.tokens("NUMBER")]
        if times and not (times[0].isdecimal() and 0 < int(times[0]) <= _MOST_REPEATS):
            raise Unclear(tr("Say what the number counts, as in `8fan`."))
        if token.kind == "MELD":
            self._share.melds.append(token.value)
            return
        for _ in range(int(times[0]) if times else 1):
            self._say(token.value)

    def _count(self, phrase: Phrase) -> None:
        (word,), (number,) = phrase.tokens("COUNTED", "UNIT", "SETTING"), phrase.tokens("NUMBER", "AMOUNT")
        self._say(f"{word.value}:{number.value}")

    def _absent(self, phrase: Phrase) -> None:
        (token,) = phrase.tokens("SAID", "COUNTED", "TSUMO", "RON", "WHO")
        if token.kind == "WHO" and token.value == "seat0":
            self._share.seats.append(NON_DEALER)
        elif token.kind in _OPPOSITE:
            self._say(_OPPOSITE[token.kind])
        else:
            self._share.absent.append(token.value)

    def _plus(self, phrase: Phrase) -> None:
        self.marks.update("plus" for token in phrase.tokens("PLUS") if token.value != "+")

    def _points(self, phrase: Phrase) -> None:
        if self._share.points or not self._scene.lexicon.vocabulary.knows("points:"):
            raise Unclear(tr("Say what the number counts, as in `8fan`."))
        self._share.points = _payout([token for role, token in phrase.parts if role != "after"])
        self._share.is_slang = bool(phrase.tokens("PAYOUT"))
        self._share.with_honba = _payout(phrase.tokens("after"))
        if self._share.with_honba.endswith("all") and not self._share.points.endswith("all"):  # 2000は2100オール
            self._share.points += "all"

    def _round(self, phrase: Phrase) -> None:
        self._share.words.append(f"round:{phrase.tokens('WIND')[0].value}")
        for deal in phrase.tokens("NUMBER"):
            if deal.value not in ("1", "2", "3", "4"):
                raise Unclear(tr("Say what the number counts, as in `8fan`."))
            self._share.words += [f"deal:{deal.value}"] * bool(self._scene.seating)

    def _seat(self, phrase: Phrase) -> None:
        self._share.seats.append(phrase.tokens("WIND")[0].value)

    def _continues_a_word(self, phrase: Phrase) -> bool:
        """Tiles after `dora indicators 2m` are more of those, once the hand's own have been given."""
        return phrase.rule == "tiles" and self._last == "tile_word" and bool(self._share.tiles)

    def _tiles(self, phrase: Phrase) -> None:
        (group,) = phrase.tokens("TILES")
        if self._continues_a_word(phrase):
            self._share.words[-1] += mpsz(group.tiles)
        else:
            self._hold(group.tiles)

    def _copies(self, phrase: Phrase) -> None:
        (count,), (one,) = phrase.tokens("NUMBER", "COPIES", "COPIES_AFTER"), phrase.tokens("ONE")
        self._hold(one.tiles * int(count.value) if count.value in ("1", "2", "3", "4") and self._has_tiles else ())

    def _hold(self, tiles: Tiles) -> None:
        is_meld = self._last in ("call", "bracket") or (self._last == "said" and self._share.melds)
        if not tiles or (
            self._share.tiles and (self._share.winning or not (is_meld or self._last in ("tiles", "copies")))
        ):
            raise Unclear(tr("Give all the tiles of the hand together, and then the winning tile."))
        self._share.tiles += tiles

    def _call(self, phrase: Phrase) -> None:
        (group,), calls = phrase.tokens("ONE", "RUN", "ALIKE", "SET"), phrase.tokens("CALL", "OWN_MELD")
        feeder, owner = ("".join(token.value for token in phrase.tokens(role)[:1]) for role in ("feeder", "owner"))
        kinds = calls[0].value.split() if calls else ["chi" if group.kind == "RUN" else "kan"]
        size = 3 if kinds[0] in ("chi", "pon") else 4
        if owner and (size == 3 or (self._has_tiles and not self._last and not self._scene.seating)):
            raise NoWinner
        self.marks.update(["owner first"] * bool(owner and not self._last))
        tiles = group.tiles * size if group.kind == "ONE" else group.tiles
        owners = [owner]
        if owner:
            self._other = owner
        elif self._other:  # 肥仔暗杠东风 暗杠五条 goes on about him. After anything else it may be either's.
            goes_on = self._last == "call" and not (feeder or self._has_tiles or self._other in self.payers)
            owners = [self._other] if goes_on else ["", self._other] if size == 4 else [""]
        self._share.calls.append(Call(kinds[:1] if feeder else kinds, tiles, feeder, owners))

    def _flowers(self, phrase: Phrase) -> None:
        words, tiles = self._share.words, mpsz(phrase.parts[0][1].tiles)
        if self._last in ("flowers", "tile_word") and words[-1].startswith("flowers:"):
            words[-1] += tiles
        else:
            words.append(f"flowers:{tiles}")

    def _bracket(self, phrase: Phrase) -> None:
        """In `[555z,2]` the digit says who fed it, plus 4 for an added kong. For a chow it says which tile."""
        (group,), offer = phrase.tokens("RUN", "ALIKE"), "".join(each.value for each in phrase.tokens("OFFER"))
        if group.kind == "RUN":
            self._share.calls.append(Call(["chi"], group.tiles))
        else:
            kind = "addkan" if offer > "4" else "pon" if len(group.tiles) == 3 else "kan"
            self._share.calls.append(Call([kind], group.tiles, _OFFERS[str(int(offer) % 4)] if offer else ""))

    def _tile_word(self, phrase: Phrase) -> None:
        (word,), (group,) = phrase.tokens("OF_TILES"), phrase.tokens("TILES", "ONE")
        self._share.words.append(f"{word.value}:{mpsz(group.tiles)}")


def _with_targets_placed(phrases: Sequence[Phrase]) -> Sequence[Phrase]:
    """The verb may stand apart from its names: in AがBに満貫放銃 A pays, and in AがBに満貫直撃 B does."""
    rules = [phrase.rule for phrase in phrases]
    if "toward" not in rules:
        return phrases
    if "hits" in rules and "doubtful" not in rules:
        recast = {"toward": ("deal_in", "payer")}
    elif "doubtful" in rules or "deal_in" in rules:
        recast = {"toward": ("win", "winner")} | ({"subject": ("deal_in", "payer")} if "doubtful" in rules else {})
    else:
        raise Unclear(tr("Say who won, by name."))
    return [
        Phrase(recast[rule][0], tuple((recast[rule][1], token) for _, token in parts if token.kind == "WHO"))
        if rule in recast
        else Phrase(rule, parts)
        for rule, parts in phrases
    ]


def _payout(tokens: list[Token]) -> str:
    amounts = [
        token.value + "00" * (token.kind == "NUMBER")
        for token in tokens
        if token.kind in ("AMOUNT", "PAYOUT", "NUMBER")
    ]
    return "/".join(amounts) + "all" * any(token.kind in ("ALL", "EACH") for token in tokens)
