"""Every word that could stand at each place in an answer: speech's words, as `answer.lark` needs them."""

import re
from collections.abc import Iterator
from functools import lru_cache

from scorer.inputs.speech.folding import folded, spellings
from scorer.inputs.speech.lattice import Token
from scorer.inputs.speech.lexicon import Meaning, lexicon_of
from scorer.inputs.speech.numerals import numbers_at
from scorer.inputs.speech.sources import section
from scorer.inputs.speech.trie import Trie
from scorer.notation.words import FAN, TSUMO, AnyWord
from scorer.rules.naming import by_any_name, name_key
from scorer.rules.ruleset import RuleSet
from scorer.study.arithmetic import sum_at

PLAIN = "as:plain"
# The codes of refusals that an answer may give as they are. With spaces, `not a win` only says `invalid`.
_CODES = re.compile("not-a-win|not-allowed")
_GAP = re.compile(r"""[ ()\[\]"「」『』]*""")
_PAUSES = ",、;.!?_…・>|"
_KEPT = "AND COLON DASH PLUS TIMES MEASURE POINT NOT NOT_AFTER ALL EACH PAYS FROM TO"
_RECAST = {
    **{kind: kind for kind in _KEPT.split()},
    **dict.fromkeys(("FILLER", "SUBJECT", "ONLY", "BY", "AS", "WINS", "WINNER_IS", "ALSO"), "FILLER"),
    **dict.fromkeys(("OF", "IS", "FROM_AFTER", "TO_AFTER"), "FOR"),
}
MOST_SMALL = 200  # above it a number can only be points
_FU_KINDS = {"20": "BASE", **dict.fromkeys(("2", "4", "8", "10", "16", "32"), "PART")}
_OTHER_NUMBERS = re.compile(r"\.[0-9]{1,2}(?![0-9])|[0-9]{1,2} [0-9]00(?![0-9/-])")  # .5  12 000
_ITEM = re.compile(r"[0-9]{1,2}[.)、](?! *[0-9]| *$)")  # of a numbered list
_ALL_FOR_SHORT = re.compile(r"(?<=[0-9])[a∀](?![a-z])|(?<=[0-9] )[a∀](?= *(?:[,.)]|$))")  # 6000A
_TWO_SHARES = re.compile(r"([1-9]00),([1-9]00)(?![0-9])")


class AnswerLexicon:
    def __init__(self, rules: RuleSet) -> None:
        self.rules, self._speech = rules, lexicon_of(rules, False).words
        self._by_name = by_any_name(rules.scoring.PATTERNS)
        self._by_word = {word.name: self._patterns_of(word) for word in reversed(rules.words)}
        self.units = [word.name for word in rules.words if ("UNIT", word.name) in self._speech_meanings(word.name)]
        self.unit = rules.wording.unit.lower()  # of a pattern's value
        self._own: Trie[Meaning] = Trie()
        self._names: Trie[Meaning] = Trie()
        self._add_names()
        self._add_words()

    def _speech_meanings(self, spelling: str) -> list[Meaning]:
        return self._speech.meanings.get(spelling, [])

    def _add_names(self) -> None:
        """A pattern's own names, some of which speech takes for words."""
        for pattern in self.rules.scoring.PATTERNS:
            is_bonus = pattern.id in self.rules.scoring.BONUS
            for name in spellings(",".join(each.replace(",", "") for each in (pattern.id, *pattern.names))):
                plurals = [name + "s"] * (pattern.most > 1 and name.isascii())
                for each in (name, name.replace("honor", "honour"), *plurals):
                    # Spaces may stand anywhere in it, but 赤 ドラ is two names.
                    self._names.add(each if is_bonus else " ".join(name_key(each)), ("NAME", pattern.id))

    def _add_words(self) -> None:
        entries = [(listed, (kind, "")) for kind, listed in section("answers").items()]
        entries += [(listed, (kind, value)) for kind in ("PAYER", "REFUSAL") for value, listed in section(kind).items()]
        entries += [(section("tiles")[f"{n}z"], ("NAME", f"pung:{n}z")) for n in range(1, 8)]
        if "fu" in self.units:
            entries += [(each, ("FU_BASE" if id == "base" else "FU_FOR", id)) for id, each in section("FU_FOR").items()]
        if self.unit not in self.units:  # the patterns have values, though the hand has none to state
            entries.append(([FAN.name, *FAN.aliases, "倍"], ("WORTH", "")))
        for listed, meaning in entries:
            for spelling in listed:
                self._own.add(spelling, meaning)

    def _patterns_of(self, word: AnyWord) -> str:
        """Those that a word of the notation stands for: 岭上开花 is `rinshan`, which is a pattern."""
        if word.role == "value":
            return ""
        patterns, vocabulary = self.rules.scoring.PATTERNS, self.rules.vocabulary
        own = (each for each in (word.name, *word.aliases) if vocabulary.word_of(each + ":" * bool(word.kind)) is word)
        ids = [pattern.id for each in own if (pattern := self._by_name.get(name_key(each)))][:1]
        ids = ids or [each.id for each in patterns if any(word in (need.word, *need.reads) for need in each.needs)]
        if word is TSUMO:
            ids = ids or [each.id for each in patterns if each.implies == TSUMO.true]
        return "|".join(ids)

    def _plainest(self) -> str:
        first = self.rules.scoring.PATTERNS[0]
        if name_key(first.names[1]) in section("names")["plain"]:
            return f"as:{first.id}"
        return f"as:{chicken.id}" if (chicken := self._by_name.get("chickenhand")) else PLAIN

    def _saying(self, notation: str) -> Meaning:
        """With its patterns as `as:id`, `as:id*2` or `as:one|other`; and `tsumo` with those that it may stand for."""
        words = []
        for word in notation.split():
            name, _, value = word.partition(":")
            meant = self.rules.teaching.in_answers.get(name)
            if word == PLAIN:
                words.append(self._plainest())
            elif name == "as":
                words += (self.rules.teaching.in_answers.get(id, f"as:{id}") for id in value.split(","))
            elif name == "tsumo":
                words.append(f"tsumo:{self._by_word[name]}")
            elif (meant or self._by_word.get(name)) and not value.isalpha():
                words.append((meant or f"as:{self._by_word[name]}") + f"*{value}" * value.isdecimal())
            else:
                words.append(word)
        return "NAME" if any(word.startswith(("as:", "tsumo:")) for word in words) else "SAID", " ".join(words)

    def _recast(self, kind: str, value: str) -> Iterator[Meaning]:
        word = "dealer" if value == "seat0" else value.partition(":")[0]
        if word in self.rules.teaching.extras:
            yield "EXTRA", word
        if kind in ("SAID", "TSUMO", "RON", "EITHER", "DISCARD", "DEALS_IN"):
            yield self._saying({"SAID": value, "TSUMO": "tsumo"}.get(kind, "ron"))
            if value in ("open", "menzen"):
                yield "OPENNESS", value
        elif kind == "COUNTED" and (meaning := self._saying(value))[0] == "NAME":
            yield meaning
        elif kind == "UNIT":
            yield from [(kind, value), ("WORTH", value)][: 1 + (value == self.unit)]
        elif kind == "PAYOUT":
            yield "SPLIT" if "/" in value else "NUMBER", value
        elif kind == "WHO" and value.startswith(("seat", "non")):
            yield kind, value
        elif kind == "PAYER_IS" or (kind, value) == ("GROUP", "rest"):
            yield "PAYER", value or "discarder"
        elif kind in _RECAST:
            yield _RECAST[kind], ""

    def at(self, text: str, start: int) -> Iterator[tuple[int, Meaning]]:
        spoken, names, own = (dict(each.at(text, start)) for each in (self._speech, self._names, self._own))
        for end in sorted({*spoken, *names, *own}, reverse=True):
            said = spoken.get(end, [])
            heard = [each for meaning in said for each in self._recast(*meaning)]
            named = self._named(names.get(end, []), said, heard, own.get(end, []))
            # 一个 is a count, and 根 in 1根 a pattern.
            unfit = ["NAME", "SAID", *["FILLER"] * bool(numbers_at(text, start)), *["MEASURE"] * bool(named)]
            others = (each for each in (*heard, *own.get(end, ())) if each[0] not in unfit)
            yield from ((end, each) for each in (*named, *others))

    def _named(
        self, names: list[Meaning], said: list[Meaning], heard: list[Meaning], own: list[Meaning]
    ) -> list[Meaning]:
        """A pattern's own name has no other sense. 红中 says more than `dragon` does, and 平和 more than `plain`."""
        if names and ("TSUMO", "tsumo") in said:
            return [("NAME", f"self-drawn:{names[0][1]}")]
        if names:
            return [self._saying(f"as:{id}") for _, id in names]
        heard = [each for each in heard if each[0] in ("NAME", "SAID")]
        pungs = [each for each in own if each[0] == "NAME"]
        if pungs and (not heard or any(kind == "REPEATED" for kind, _ in said)):
            return pungs
        return [each for each in heard if each[1] != PLAIN] or heard


answer_lexicon = lru_cache(maxsize=32)(AnswerLexicon)


class AnswerLattice:
    has_tiles = False

    def __init__(self, typed: str, lexicon: AnswerLexicon) -> None:
        self.typed, self._text, self.lexicon = typed, folded(typed), lexicon
        self._tokens: dict[int, dict[str, list[Token]]] = {}
        self.sums: set[tuple[int, int]] = set()  # where a number is the result of one

    def after_gap(self, place: int) -> tuple[int, bool]:
        """A comma is a word here, so that no phrase reaches across one."""
        gap = _GAP.match(self._text, place)
        assert gap
        return gap.end(), False

    def at(self, start: int) -> dict[str, list[Token]]:
        if start not in self._tokens:
            by_kind: dict[str, list[Token]] = {}
            for end, (kind, value) in dict.fromkeys(self._found_at(start)) if start < len(self._text) else ():
                by_kind.setdefault(kind, []).append(Token(kind, value, start, end))
            self._tokens[start] = by_kind
        return self._tokens[start]

    def _found_at(self, start: int) -> Iterator[tuple[int, Meaning]]:
        text = self._text
        if code := _CODES.match(text, start):
            yield code.end(), ("REFUSAL", code[0])
            return
        if short := _ALL_FOR_SHORT.match(text, start):
            yield short.end(), ("ALL", "")
            return
        if (item := _ITEM.match(text, start)) and _ITEM.match(text) and text[0] == "1" and not text[1].isdigit():
            yield item.end(), ("FILLER", "")
        yield from self.lexicon.at(text, start)
        numbers = [*self._numbers(start)]
        for end, value in numbers:
            small = ["SMALL"] * (float(value) < MOST_SMALL and "." not in value)
            for kind in filter(None, ("NUMBER", *small, _FU_KINDS.get(text[start:end]))):
                yield end, (kind, value)
        if two := _TWO_SHARES.match(text, start):
            yield two.end(), ("SPLIT", f"{two[1]}/{two[2]}")
        if text[start] == "+" or (text[start] in _PAUSES and not numbers):
            yield start + 1, ("PLUS" if text[start] == "+" else "FILLER", "")

    def _numbers(self, start: int) -> Iterator[tuple[int, str]]:
        text = self._text
        yield from numbers_at(text, start)
        follows_a_name = any(end == len(text[:start].rstrip()) for end in self._name_ends())
        other = _OTHER_NUMBERS.match(text, start)
        if other and not follows_a_name and not text[start - 1 : start].isalnum():
            yield other.end(), other[0].replace(" ", "")
        if follows_a_name and re.match("[0-9],", text[start:]):  # dora2,300/500
            yield start + 1, text[start]
        if text[start] in "0123456789" and (found := sum_at(text, start)):
            self.sums.add((start, found[0]))
            yield found[0], f"{found[1].normalize():f}"

    def _name_ends(self) -> Iterator[int]:
        return (token.end for tokens in self._tokens.values() for token in tokens.get("NAME", ()))
