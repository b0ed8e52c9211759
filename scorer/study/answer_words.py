"""Split an answer into words: speech's names and players, numbers, and those of `words.toml`."""

import re
import tomllib
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from scorer.inputs.speech.folding import Trie, folded, is_letter, spellings
from scorer.inputs.speech.lexicon import PLAIN, Lexicon, Meaning, Points, Saying, Term, Who, names_of, section
from scorer.inputs.speech.numerals import numbers_at
from scorer.model.amounts import Amount, tidy
from scorer.model.hand import SEAT_LETTERS
from scorer.model.tiles import EAST
from scorer.notation.words import FAN, QUESTIONS, TSUMO, AnyWord
from scorer.rules.patterns import name_key
from scorer.rules.ruleset import RuleSet
from scorer.study.answers import Ids, Named

# Of a word's senses, the first in this order is its kind until its neighbours say otherwise.
# fmt: off
Kind = Literal[
    "NUMBER", "SPLIT", "UNIT", "REFUSAL", "NAME", "BESIDE", "PAYER", "WAIT", "BASIC", "SAID", "CAP", "OTHER", "FU_FOR",
    "OPEN", "CLOSE", "PAUSE", "THEN", "EQUALS", "ROUNDS", "TOTAL", "PAYS", "LEADS", "PLUS", "TIMES", "DIVIDED", "MINUS",
    "POWER", "POWER_AFTER", "TWICE", "FACTOR", "POINT", "EACH", "GETS", "FROM", "FROM_AFTER", "TO", "TO_AFTER",
    "NOT_EITHER", "NOT", "NOT_AFTER", "SHORT_OF", "SHORT_AFTER", "MINIMUM", "MORE", "ALONE", "MEASURE", "DASH", "AND",
    "TILES", "FILLER", "MOOD", "UNKNOWN",
]
# fmt: on
DENIALS: tuple[Kind, ...] = ("NOT", "NOT_AFTER", "NOT_EITHER", "SHORT_OF", "SHORT_AFTER")
OPERATORS: dict[Kind, str] = {"PLUS": "+", "MINUS": "-", "TIMES": "*", "DIVIDED": "/", "POWER": "**"}
LINKS: tuple[Kind, ...] = ("EQUALS", "LEADS", "ROUNDS", "TOTAL")
STOPS: tuple[Kind, ...] = ("PAUSE", "THEN")
BREAKS: tuple[Kind, ...] = (*STOPS, *LINKS, "SPLIT")
_KINDS: Mapping[str, Kind] = {each: each for each in get_args(Kind)}
_AS_IN_SPEECH: Mapping[str, Kind] = {
    **{each: _KINDS[each] for each in ("NOT", "NOT_AFTER", "PAYS", "POINT", "PLUS", "EACH", "AND", "MEASURE")},
    "FROM_AFTER": "FROM_AFTER",
    "TO_AFTER": "TO_AFTER",
    "ALL": "EACH",
    "COVERS": "PAYS",
    "WINS": "GETS",
    "NOBODY": "NOT_AFTER",
}
ONE_TO_NINE = "[1一] ?(?:to|[到至~]|から) ?[9九]"
_RANK = "[1-9一二三四五六七八九]"
_SUIT = "(?:[万筒饼条索]子?|ピン|ソー|ソウ|マン|ワン)"
_SIGNS: Sequence[tuple[re.Pattern[str], Kind]] = (
    (re.compile("not-a-win|not-allowed"), "REFUSAL"),  # with spaces, `not a win` only says `invalid`
    (re.compile(r"(?<=[0-9])[a∀](?![a-z])|(?<=[0-9] )[a∀](?= *(?:[,.)]|$))"), "EACH"),  # 6000A
    (re.compile(r"i\.e\."), "LEADS"),
    (re.compile(r"[,、;.!?…※■-◿]|(?:step |手順|步骤)[0-9]|[①-⑳]|(?<![0-9])\||\|(?![0-9])"), "PAUSE"),
    (re.compile("(?<=[るたいうくすや])から"), "THEN"),  # after a verb it is no `from`
    (re.compile(r"[^\w\s]|[_ぁ-ゖ]"), "FILLER"),
    (re.compile(rf"[0-9]+ ?(?:%|per ?cent)|百分之[0-9一-十百]{{1,3}}|(?:{_RANK}|两)[成割](?!型)"), "FILLER"),
    (
        re.compile("[0-9]+[符翻番]以上|[5-9] ?(?:to|-|~|から|到) ?1?[0-9] ?(?:han|翻|番)"),
        "FILLER",
    ),  # a rule, not the hand
    (re.compile("(?:[0-9]+[符翻]){2}と同じ"), "FILLER"),
    (re.compile(r"(?<![^ ])@[^\s0-9,.]+|w{2,}(?![a-z])"), "FILLER"),  # from a chat
    (re.compile(r"(?![0-9]*00)(?:[0-9][-/]?){1,14}[mpszf](?:'?s)?(?![a-z])(?:@[eswn])?|[🀀-🀩]+"), "TILES"),
    (re.compile(f"{_RANK}万[1-4一二两三四][张枚]"), "TILES"),  # and not 八万四, which is 84,000
    (re.compile(f"(?:(?:[1-9]-){{0,2}}{_RANK}{{1,9}}|{_RANK}[到至]{_RANK}){_SUIT}"), "TILES"),
    (
        re.compile(
            f"(?<![暗明ン])カン[2-8](?:[mps]|{_SUIT})|[1-9]{{2}}(?=[夹卡])|(?<=[0-9][夹卡])[1-9](?![0-9番分倍])"
        ),
        "TILES",
    ),
    (re.compile(f"{ONE_TO_NINE}|(?:all|the) nine|147(?:[-/・ ](?:258|369))+"), "TILES"),
)
_FIRST_ITEM = re.compile(r"(\(?)([1a])(\)|[.、](?! *[0-9]| *$))")  # of a numbered list
_OTHER_NUMBERS = re.compile(r"\.[0-9]{1,2}(?![0-9])|[0-9]{1,2} [0-9]00(?![0-9/-])")  # .5  12 000
_NOT_THOUSANDS = re.compile(r"[0-9]{3}(?=,(?!000))|[0-9]+(?=,100 ?\+)")  # 300,500  =3,100+3×20
_A_TILE_AND_A_NUMBER = re.compile("[一二三四五六七八九]万(?:[0-9](?![0-9])|[一二两][番翻台])")  # but 一万二 is 12,000
_EACH_PAYS = re.compile("一[家人][给掏]")  # which at a table says that one pays for all
_HONOURS = frozenset(("haku", "hatsu", "chun", "seat-wind", "round-wind", "yakuhai"))
_RESPELT = (("honor", "honour"), ("two", "2"), ("three", "3"), ("four", "4"))
_JAPANESE_FORMS = str.maketrans("竜歩圏緑広號帰欠", "龙步圈绿广号归缺")
_RAISED = re.compile("[⁰¹²³⁴-⁹]{1,2}")
_LOWERED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")


class Mention(NamedTuple):
    """A saying, with each of its words that stands for patterns as those."""

    named: tuple[Named, ...] = ()
    terms: tuple[Term, ...] = ()
    is_listed: bool = False  # it says `tsumo` by the name of a pattern

    @property
    def ids(self) -> Ids:
        return tuple(id for each in self.named for id in each.ids)


WordSense = tuple[Kind, Hashable]
_RON = Mention(terms=(Term("ron"),))


@dataclass(eq=False)
class Piece:
    """A word of an answer. A number takes in its unit."""

    start: int
    end: int
    kind: Kind
    senses: Mapping[Kind, Hashable]
    number: Amount = 0
    unit: str = ""  # fan, fu, yakuman, points, times or count
    shares: tuple[Amount, ...] = ()
    is_denied: bool = False
    is_aside: bool = False  # a name that a denial may take in too

    @property
    def mention(self) -> Mention:
        found = self.senses.get("NAME") or self.senses.get("SAID")
        return found if isinstance(found, Mention) else Mention()

    @property
    def who(self) -> str:
        """The player that it may stand for. A wind may as well be a pung."""
        return self.text("PAYER") if self.kind in ("PAYER", "NAME") else ""

    @property
    def is_an_honour(self) -> bool:
        """Whether it names a wind or a dragon, and so may only say what some fu are for."""
        return any(each.pung is not None or not _HONOURS.isdisjoint(each.ids) for each in self.mention.named[:1])

    @property
    def is_of_fu(self) -> bool:
        return self.unit == "fu" or self.kind in ("FU_FOR", "WAIT") or (self.kind == "SAID" and "FU_FOR" in self.senses)

    def text(self, kind: Kind) -> str:
        return str(self.senses.get(kind) or "")


NOTHING = Piece(0, 0, "PAUSE", {})  # beside the first word and the last


@cache
def _tables() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))


@cache
def _own_words() -> Trie[WordSense]:
    words: Trie[WordSense] = Trie()
    for name, entries in _tables().items():
        for key, listed in entries.items() if name != "NAME" else ():
            value = Decimal(key) if name == "NUMBER" else key
            sense = (_KINDS[key], None) if name.islower() else (_KINDS[name], value)
            words.add(folded(listed) if name == "signs" else spellings(listed), sense)
    for listed in _tables()["MOOD"].values():
        words.add(spellings(listed), ("FILLER", None))
    for suit in section("suits").values():
        words.add((each for each in suit if len(each) > 3 or not each.isascii()), ("TILES", None))
    return words


class AnswerLexicon(Lexicon):
    def __init__(self, rules: RuleSet) -> None:
        super().__init__(rules, False)
        self.units = [word.name for word in rules.words if Meaning("UNIT", word.name) in self.meanings(word.name)]
        self.unit = rules.wording.unit.lower()  # of a pattern's value
        self.has_fu = "fu" in self.units
        self._by_word = {word.name: self._patterns_of(word) for word in reversed(rules.words)}
        add = self.words.add
        if self.unit not in self.units:  # the patterns have values, though the hand has none to state
            add([FAN.name, *FAN.aliases, "翻", "han"], Meaning("UNIT", self.unit))
        for n in range(7):
            add(section("tiles")[f"{n + 1}z"], Meaning("SAID", Mention((Named((), pung=EAST + n),))))
        for pattern in rules.scoring.PATTERNS:
            names = names_of(pattern.id, *pattern.names, pattern.gloss)
            plurals = [f"{name}s" for name in names if pattern.most > 1 and name.isascii()]
            names += [name.replace(*pair) for name in names for pair in _RESPELT if pair[0] in name] + plurals
            # Spaces may stand anywhere in it, but 赤 ドラ is two names.
            spaced = names if pattern.id in rules.scoring.BONUS else (" ".join(name_key(name)) for name in names)
            add([*spaced, *spellings(_tables()["NAME"].get(pattern.id, ""))], Meaning("SAID", pattern.id))

    def _patterns_of(self, word: AnyWord) -> Ids:
        """Those that a word of the notation stands for: 岭上开花 is `rinshan`, which is a pattern."""
        patterns = self.rules.scoring.PATTERNS
        ids = [pattern.id for each in self.own_spellings(word) if (pattern := self.by_name.get(name_key(each)))][:1]
        ids = ids or [each.id for each in patterns for need in each.needs[:1] if word in (need.word, *need.reads)]
        ids = ids or [each.id for each in patterns if word is TSUMO and each.implies == TSUMO.true]
        return () if word.role == "value" else tuple(ids)

    def _ids(self, id: str) -> Ids:
        """`dora` may take in the red fives, and `plain` is the game's plainest pattern if it has one."""
        if id == PLAIN:
            first = self.rules.scoring.PATTERNS[0]
            plainest = first if name_key(first.names[1]) in section("names")[PLAIN] else self.by_name.get("chickenhand")
            return (plainest.id,) if plainest else ()
        return tuple(self.rules.teaching.in_answers.get(id, id).removeprefix("as:").split("|"))

    def _mention(self, saying: Saying) -> Mention:
        named, terms, meant = [], [], self.rules.teaching.in_answers
        for term in saying.terms:
            ids = self._ids(term.name) if term.name in meant else self._by_word.get(term.name, ())
            if term.name == "tsumo" or (ids and not term.value.isalpha()):
                named.append(Named(ids, int(term.value) if term.value else None, is_aside=term.name == "tsumo"))
            else:
                terms.append(Term(meant[str(term)]) if str(term) in meant else term)
        return Mention((*named, *(Named(self._ids(id)) for id in saying.patterns)), tuple(terms))

    def _recast(self, meaning: Meaning) -> WordSense:
        match meaning:
            case Meaning("SAID", Saying([Term(name)], [])) if any(name == word.name for word in QUESTIONS):
                return "FILLER", None
            case Meaning("SAID", Saying() as saying):
                return "SAID", self._mention(saying)
            case Meaning("TSUMO"):
                return "SAID", self._mention(Saying((Term("tsumo"),)))
            case Meaning("RON" | "EITHER" | "DISCARD"):
                return "SAID", _RON
            case Meaning("COUNTED", str(name)):
                mention = self._mention(Saying((Term(name),)))
                return ("SAID", mention) if mention.named else ("OTHER", None)
            case Meaning("SETTING"):
                return "OTHER", None
            case Meaning("UNIT", unit):
                return "UNIT", "fan" if unit == self.unit else unit
            case Meaning("PAYOUT", Points(shares)):
                return ("SPLIT", shares) if len(shares) > 1 else ("NUMBER", shares[0])
            case Meaning("PAYER_IS" | "DEALS_IN" | "OTHERS" as kind):
                return "PAYER", "rest" if kind == "OTHERS" else "discarder"
            case Meaning("WHO" | "WIND", Who(seat=seat, offset=offset)):
                return "PAYER", "rest" if offset else "non-dealer" if seat is None else SEAT_LETTERS[seat]
        return _AS_IN_SPEECH.get(meaning.kind, "FILLER"), None

    def senses(self, meanings: Sequence[Meaning]) -> list[WordSense]:
        """A pattern's own name has no other sense. 红中 says more than `dragon` does, and 平和 more than `plain`."""
        kinds, recast = {each.kind for each in meanings}, [*map(self._recast, meanings)]
        ids = [id for kind, id in meanings if kind == "SAID" and isinstance(id, str)]
        pungs = [each.value for each in meanings if isinstance(each.value, Mention)]
        said = [value for _, value in recast if isinstance(value, Mention)]
        if ids and "TSUMO" in kinds:
            said = [Mention((Named((ids[0],), is_aside=True),), (), ids[0] in self.rules.patterns)]
        elif ids:
            said = [self._mention(Saying(patterns=(id,))) for id in ids]
        elif pungs and (not said or "REPEATED" in kinds):
            said = pungs
        said = [each for each in said if each != Mention((Named(()),))] or said
        named: list[WordSense] = [("NAME" if each.named else "SAID", each) for each in said[:1]]
        unsaid = ("SAID", "UNIT") if "POINT" in kinds else ("SAID",)  # whether points are fan is judged later
        return named + [each for each in recast if each[0] not in unsaid]


answer_lexicon = lru_cache(maxsize=32)(AnswerLexicon)


def _numbers(text: str, start: int, follows_a_name: bool) -> Iterator[tuple[int, Decimal]]:
    if text[start].isdecimal() and text[start - 1 : start].isdecimal():
        return
    short = _NOT_THOUSANDS.match(text, start) or (follows_a_name and re.compile("[0-9](?=,)").match(text, start))
    if short:  # dora2,300/500
        yield short.end(), Decimal(short[0])
        return
    yield from ((end, Decimal(number)) for end, number in numbers_at(text, start))
    if (other := _OTHER_NUMBERS.match(text, start)) and not text[:start].strip(" ("):
        yield other.end(), Decimal(other[0].replace(" ", ""))


def _denies(phrase: str) -> bool:
    kinds = (kind for _, senses in _own_words().at(phrase, 0) for kind, _ in senses)
    return any(kind in ("REFUSAL", *DENIALS) for kind in kinds)


def _is_he(word: str, text: str) -> bool:
    """In Japanese, 他 is the other players."""
    return word == "他" and not re.search("[ぁ-ヿ]|他 ?[0-9各]", text)


def _senses_at(lexicon: AnswerLexicon, text: str, start: int, follows_a_name: bool) -> dict[int, dict[Kind, Hashable]]:
    """By where each word that starts here ends."""
    found: list[tuple[int, WordSense]] = [(end, ("NUMBER", n)) for end, n in _numbers(text, start, follows_a_name)]
    if not (is_letter(text[start]) and is_letter(text[start - 1 : start])):
        own = dict(_own_words().at(text, start))
        found += [(end, sense) for end, senses in own.items() for sense in senses]
        for end, meanings in lexicon.words.at(text, start):
            senses, word, own_kinds = lexicon.senses(meanings), text[start:end], {*dict(own.get(end, ()))}
            if re.fullmatch("[ぁ-ゖ]{1,2}", word) and re.match("[ぁ-ゖ]", text[end:]):  # no 發 is in 平和はつく
                senses = [each for each in senses if each[0] in ("EACH", "NOT_AFTER", "FROM_AFTER")]
            elif own_kinds - {"MOOD"} == {"FILLER"} and (len(word) > 1 or word.isascii() or _is_he(word, text)):
                senses = [each for each in senses if each[0] in ("NAME", "UNIT")]
            is_chatter = {*dict(senses)} == {"FILLER"}
            # Speech takes 不够8番 and `wait, no` for chatter, 另 for the other players, and `doubles` for the dice.
            is_misleading = (is_chatter and (_denies(word) or "," in word)) or _EACH_PAYS.fullmatch(word)
            if not is_misleading and own_kinds.isdisjoint(("MORE", "TWICE", "LEADS")):
                found += [(end, each) for each in senses]
    found += [(sign.end(), (kind, sign[0])) for pattern, kind in _SIGNS if (sign := pattern.match(text, start))]
    if raised := _RAISED.match(text, start):
        found = [(raised.end(), ("POWER", Decimal(raised[0].translate(_LOWERED))))]
    by_end: dict[int, dict[Kind, Hashable]] = {}
    tile_ends = {end for end, (kind, _) in found if kind == "TILES"}
    for end, (kind, value) in found:
        if kind != "NUMBER" or not (end in tile_ends or _A_TILE_AND_A_NUMBER.match(text, start)):
            by_end.setdefault(end, {}).setdefault(kind, value)
    return by_end


def _without_items(text: str) -> str:
    """With a stop in place of each of `(1)`, `(2)` and so on, where the answer is a numbered list."""
    if not (first := _FIRST_ITEM.match(text)):
        return text
    place = 0
    for label in map(chr, range(ord(first[2]), ord(first[2]) + 9)):
        item = re.escape(first[1] + label + first[3]) + ("" if first[3] == ")" else "(?![0-9])")
        if found := re.compile(f"(?<![0-9a-z(]){item}").search(text, place):
            text, place = text[: found.start()] + ";".ljust(len(found[0])) + text[found.end() :], found.end()
    return text


def _cost(word: str, senses: Mapping[Kind, Hashable]) -> int:
    if "UNKNOWN" in senses:
        return 100 * len(word.strip())
    if "NAME" in senses and " " in word:  # `from all pungs` has no `from all`
        return 9
    return 11 if senses.keys() <= {"FILLER", "MOOD"} else 10


def words_of(typed: str, lexicon: AnswerLexicon) -> list[Piece]:
    """The split with the least that is unknown, and then the fewest words. Of equals, the longer word comes first."""
    text = _without_items(folded(typed).translate(_JAPANESE_FORMS))
    edges: dict[int, dict[int, dict[Kind, Hashable]]] = {}
    reached, after_names = {0}, set[int]()
    for start in (place for place in range(len(text)) if place in reached):
        unknown = re.compile("[a-z']+|[0-9]+|.", re.DOTALL).match(text, start)
        assert unknown
        edges[start] = _senses_at(lexicon, text, start, start in after_names)
        edges[start].setdefault(unknown.end(), {"UNKNOWN": None})
        if text[start - 1 : start].isdecimal() and any("UNIT" in each for each in edges[start].values()):  # 50符は
            edges[start] = {end: each for end, each in edges[start].items() if each.keys() != {"FILLER"}}
        if typed[start] in "eswn" and "PAYER" in edges[start].get(start + 1, ()):  # only a capital is a seat
            edges[start][start + 1] = {"FILLER": None}
        reached.update(edges[start])
        after_names.update(end for end, senses in edges[start].items() if "NAME" in senses)
    best = {len(text): (0, 0)}  # from each place: the cost, and the end of the first word, negated
    for start in reversed(edges):
        best[start] = min((best[end][0] + _cost(text[start:end], senses), -end) for end, senses in edges[start].items())
    pieces, start = [], 0
    while start < len(text):
        senses = edges[start][end := -best[start][1]]
        piece = Piece(start, end, next(kind for kind in _KINDS.values() if kind in senses), senses)
        if text[start] != " ":
            pieces.append(piece)
        if isinstance(number := senses.get(piece.kind), Decimal):
            if piece.kind == "POWER":
                pieces.append(piece := Piece(start, end, "NUMBER", {}))
            piece.number = tidy(number)
        elif piece.kind == "SPLIT" and isinstance(number, tuple):
            piece.shares = tuple(map(tidy, number))
        start = end
    return pieces
