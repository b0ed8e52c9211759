"""What an answer adds to speech's lexicon and lattice: its own words, patterns by any name, and sums."""

import ast
import operator
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from scorer.inputs.speech.lattice import MOST_COUNTED, Lattice, Token
from scorer.inputs.speech.lexicon import (
    PLAIN,
    TERMINALS,
    THE_DEALER,
    Lexicon,
    Meaning,
    Points,
    Saying,
    Term,
    Who,
    names_of,
    section,
)
from scorer.inputs.speech.numerals import numbers_at
from scorer.model.tiles import EAST
from scorer.notation.words import FAN, TSUMO, AnyWord
from scorer.rules.naming import name_key
from scorer.rules.ruleset import RuleSet
from scorer.study.answers import Ids, Named

# The codes of refusals that an answer may give as they are. With spaces, `not a win` only says `invalid`.
_CODES = re.compile("not-a-win|not-allowed")
_OTHER_NUMBERS = re.compile(r"\.[0-9]{1,2}(?![0-9])|[0-9]{1,2} [0-9]00(?![0-9/-])")  # .5  12 000
_ITEM = re.compile(r"[0-9]{1,2}[.)、](?! *[0-9]| *$)")  # of a numbered list
_ALL_FOR_SHORT = re.compile(r"(?<=[0-9])[a∀](?![a-z])|(?<=[0-9] )[a∀](?= *(?:[,.)]|$))")  # 6000A
_TWO_SHARES = re.compile(r"([1-9]00),([1-9]00)(?![0-9])")
_SUM = re.compile(r"(?:[0-9 ()+×*^]|x(?![a-z])|(?<=[0-9])(?:\.(?=[0-9])|,(?=[0-9]{3}(?![0-9])))){3,80}")
_UNITS = re.compile(r"(?<=[0-9])(?:[番翻台符底分点元]| ?(?:han|fu|faa?n|tai|points?)(?![a-z]))")
_PYTHON = str.maketrans({"×": "*", "x": "*", "^": "**", ",": ""})
_OPERATORS = {ast.Add: operator.add, ast.Mult: operator.mul, ast.Pow: operator.pow}
_MOST, _MOST_POWER = 10**12, 20


class Mention(NamedTuple):
    """A saying, with each of its words that stands for patterns as those."""

    named: tuple[Named, ...] = ()
    terms: tuple[Term, ...] = ()
    is_listed: bool = False  # it says `tsumo` by the name of a pattern

    @property
    def ids(self) -> Ids:
        return tuple(id for each in self.named for id in each.ids)


class AnswerLexicon(Lexicon):
    def __init__(self, rules: RuleSet) -> None:
        super().__init__(rules, False)
        self.units = [word.name for word in rules.words if Meaning("UNIT", word.name) in self.meanings(word.name)]
        self.unit = rules.wording.unit.lower()  # of a pattern's value
        self._by_word = {word.name: self._patterns_of(word) for word in reversed(rules.words)}
        add = self.words.add
        for kind, listed in section("answers").items():
            add(listed, Meaning(TERMINALS[kind]))
        for kind in ("PAYER", "REFUSAL", "FU_FOR") if "fu" in self.units else ("PAYER", "REFUSAL"):
            for id, listed in section(kind).items():
                add(listed, Meaning("FU_BASE" if id == "base" else TERMINALS[kind], id))
        if self.unit not in self.units:  # the patterns have values, though the hand has none to state
            add([FAN.name, *FAN.aliases, "倍"], Meaning("WORTH", ""))
        for n in range(7):
            add(section("tiles")[f"{n + 1}z"], Meaning("NAME", Mention((Named((), pung=EAST + n),))))
        for pattern in rules.scoring.PATTERNS:
            names = names_of(pattern.id, *pattern.names)
            plurals = [f"{name}s" for name in names if pattern.most > 1 and name.isascii()]
            names += [name.replace("honor", "honour") for name in names] + plurals
            # Spaces may stand anywhere in it, but 赤 ドラ is two names.
            spaced = names if pattern.id in rules.scoring.BONUS else (" ".join(name_key(name)) for name in names)
            add(spaced, Meaning("NAME", pattern.id))
        for meanings in self.words.meanings.values():
            meanings[:] = self._in_an_answer(meanings)

    def _patterns_of(self, word: AnyWord) -> Ids:
        """Those that a word of the notation stands for: 岭上开花 is `rinshan`, which is a pattern."""
        patterns = self.rules.scoring.PATTERNS
        ids = [pattern.id for each in self.own_spellings(word) if (pattern := self.by_name.get(name_key(each)))][:1]
        ids = ids or [each.id for each in patterns if any(word in (need.word, *need.reads) for need in each.needs)]
        ids = ids or [each.id for each in patterns if word is TSUMO and each.implies == TSUMO.true]
        return () if word.role == "value" else tuple(ids)

    def _ids(self, id: str) -> Ids:
        """`dora` may take in the red fives, and `plain` is the game's plainest pattern if it has one."""
        if id == PLAIN:
            first = self.rules.scoring.PATTERNS[0]
            plainest = first if name_key(first.names[1]) in section("names")[PLAIN] else self.by_name.get("chickenhand")
            return (plainest.id,) if plainest else ()
        return tuple(self.rules.teaching.in_answers.get(id, id).removeprefix("as:").split("|"))

    def _mention(self, saying: Saying) -> Meaning:
        named, terms, meant = [], [], self.rules.teaching.in_answers
        for term in saying.terms:
            ids = self._ids(term.name) if term.name in meant else self._by_word.get(term.name, ())
            if term.name == "tsumo" or (ids and not term.value.isalpha()):
                named.append(Named(ids, int(term.value) if term.value else None, is_aside=term.name == "tsumo"))
            else:
                terms.append(Term(meant[str(term)]) if str(term) in meant else term)
        named += (Named(self._ids(id)) for id in saying.patterns)
        return Meaning("NAME" if named else "SAID", Mention(tuple(named), tuple(terms)))

    def _recast(self, meaning: Meaning) -> Iterator[Meaning]:
        kind, value = meaning
        alone = value.terms[0].name if isinstance(value, Saying) and value.terms else value
        if (word := "dealer" if kind == "WHO" and value == THE_DEALER else alone) in self.rules.teaching.extras:
            yield Meaning("EXTRA", word)
        match meaning:
            case Meaning("SAID", Saying() as saying):
                yield self._mention(saying)
                if saying in (Saying((Term("open"),)), Saying((Term("menzen"),))):
                    yield Meaning("OPENNESS", word)
            case Meaning("TSUMO" | "RON" | "EITHER" | "DISCARD" | "DEALS_IN"):
                yield self._mention(Saying((Term("tsumo" if kind == "TSUMO" else "ron"),)))
            case Meaning("COUNTED", str(name)) if (mention := self._mention(Saying((Term(name),)))).kind == "NAME":
                yield mention
            case Meaning("UNIT", self.unit):
                yield from (meaning, Meaning("WORTH", value))
            case Meaning("PAYOUT", Points(shares)):
                yield Meaning("SPLIT", value) if len(shares) > 1 else Meaning("NUMBER", shares[0])
            case Meaning("PAYER_IS" | "OTHERS"):
                yield Meaning("PAYER", "rest" if kind == "OTHERS" else "discarder")
            case _ if kind != "NAME" and not (isinstance(value, Who) and value.offset):
                yield meaning

    def _in_an_answer(self, meanings: Sequence[Meaning]) -> list[Meaning]:
        """A pattern's own name has no other sense. 红中 says more than `dragon` does, and 平和 more than `plain`."""
        kinds, recast = {each.kind for each in meanings}, [new for each in meanings for new in self._recast(each)]
        ids = [id for kind, id in meanings if kind == "NAME" and isinstance(id, str)]
        pungs = [each for each in meanings if isinstance(each.value, Mention)]
        named = [each for each in recast if isinstance(each.value, Mention)]
        if ids and "TSUMO" in kinds:
            named = [Meaning("NAME", Mention((Named((ids[0],), is_aside=True),), (), ids[0] in self.rules.patterns))]
        elif ids:
            named = [self._mention(Saying(patterns=(id,))) for id in ids]
        elif pungs and (not named or "REPEATED" in kinds):
            named = pungs
        named = [each for each in named if each.value != Mention((Named(()),))] or named
        others = [each for each in recast if not isinstance(each.value, Mention)]
        return named + [each for each in others if not (named and each.kind == "MEASURE")]  # 根 in 1根 is a pattern


answer_lexicon = lru_cache(maxsize=32)(AnswerLexicon)


class AnswerLattice(Lattice):
    GAP = re.compile(r"""[ ()\[\]"「」『』]*""")  # a comma is a word here, so that no phrase reaches across one
    lexicon: AnswerLexicon

    def __init__(self, typed: str, lexicon: AnswerLexicon) -> None:
        super().__init__(typed, lexicon)
        self.sums: set[tuple[int, int]] = set()  # where a number is the result of one

    def found_at(self, start: int) -> Iterator[Token]:
        text = self.text
        if sign := _CODES.match(text, start) or _ALL_FOR_SHORT.match(text, start):
            yield Token(start, sign.end(), "REFUSAL", sign[0]) if sign.re is _CODES else Token(start, sign.end(), "ALL")
            return
        if (item := _ITEM.match(text, start)) and _ITEM.match(text) and text[0] == "1" and not text[1].isdigit():
            yield Token(start, item.end(), "FILLER")
        numbers = list(self._figures(start))
        for end, meanings in reversed(self.words[start]):  # 一个 is a count
            yield from (Token(start, end, *each) for each in meanings if not (numbers and each.kind == "FILLER"))
        for end, number in numbers:
            yield Token(start, end, "NUMBER", number)
            if number < MOST_COUNTED and not number % 1:
                yield Token(start, end, "SMALL", number)
            if text[start:end] in ("2", "4", "8", "10", "16", "20", "32"):  # of the fu
                yield Token(start, end, "BASE" if number == 20 else "PART", number)
        if two := _TWO_SHARES.match(text, start):
            yield Token(start, two.end(), "SPLIT", Points(tuple(map(Decimal, two.groups()))))
        if text[start] == "+" or (text[start] in ",、;.!?_…・>|" and not numbers):
            yield Token(start, start + 1, "PLUS" if text[start] == "+" else "FILLER")

    def _figures(self, start: int) -> Iterator[tuple[int, Decimal]]:
        text, before = self.text, len(self.text[:start].rstrip())
        yield from ((end, Decimal(number)) for end, number in numbers_at(text, start))
        follows_a_name = any(name.end == before for found in self._tokens.values() for name in found.get("NAME", ()))
        if (
            (other := _OTHER_NUMBERS.match(text, start))
            and not follows_a_name
            and not text[start - 1 : start].isalnum()
        ):
            yield other.end(), Decimal(other[0].replace(" ", ""))
        if follows_a_name and re.match("[0-9],", text[start:]):  # dora2,300/500
            yield start + 1, Decimal(text[start])
        if text[start] in "0123456789" and (found := _sum_with_units_at(text, start) or _sum_at(text, start)):
            self.sums.add((start, found[0]))
            yield found


def _sum_with_units_at(text: str, start: int) -> tuple[int, Decimal] | None:
    """Units may stand in a sum only if it works out: `1han+2han=3han` is one, and `3han+40fu` is not."""
    bare = _UNITS.sub(lambda unit: " " * len(unit[0]), text) if "=" in text else text
    if bare != text and (found := _sum_at(bare, start)):
        result = re.match(r" *= *([0-9]+)", bare[found[0] :])
        if result and int(result[1]) == found[1]:
            return found[0] + result.start(1), found[1]
    return None


def _sum_at(text: str, start: int) -> tuple[int, Decimal] | None:
    """The end and the result of the longest sum whose first number starts here: `(13+8)×3`, `30 x 2^(3+2)`."""
    run = _SUM.match(text, start)
    if not run or not re.search("[+×*^x]", run[0]):
        return None
    opened = len(text[:start]) - len(text[:start].rstrip("("))
    for last in reversed([*re.finditer(r"[0-9](?![0-9.,][0-9]|[0-9])|\)", run[0])]):
        written = run[0][: last.end()]
        unopened = written.count(")") - written.count("(")
        if 0 <= unopened <= opened:
            with suppress(SyntaxError, ValueError, ArithmeticError):
                tree = ast.parse("(" * unopened + written.translate(_PYTHON), mode="eval").body
                if isinstance(tree, ast.BinOp):
                    return start + last.end(), _value(tree)
    return None


def _value(node: ast.expr) -> Decimal:
    if isinstance(node, ast.Constant):
        return Decimal(str(node.value))
    if not isinstance(node, ast.BinOp) or type(node.op) not in _OPERATORS:
        raise ValueError
    left, right = _value(node.left), _value(node.right)
    if max(left, right) > _MOST or (isinstance(node.op, ast.Pow) and right > _MOST_POWER):
        raise ValueError
    return Decimal(_OPERATORS[type(node.op)](left, right))
