"""What can be said under one rule set: the languages' words, joined to the rule set's own."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from scorer.inputs.speech.folding import folded, spellings
from scorer.inputs.speech.sources import section
from scorer.inputs.speech.trie import Trie, key_of
from scorer.model.errors import HandError
from scorer.notation.vocabulary import Vocabulary
from scorer.notation.words import AS_DEALER, FROM, IS_SELF_DRAW, NON_DEALER, RON, ROUND, SEAT, TSUMO, AnyWord
from scorer.rules.naming import by_any_name, name_key
from scorer.rules.ruleset import RuleSet

Meaning = tuple[str, str]  # a terminal of the grammar, and its value

_WITH_VALUES = ("WHO", "WIND", "GROUP", "CALL", "COPIES", "COPIES_AFTER")
_IN_THE_GRAMMAR = (AS_DEALER, NON_DEALER, FROM, ROUND, SEAT)


def _takes(word: AnyWord, value: str) -> bool:
    try:
        return word.kind is not None and word.kind.read(value, {}) is not None
    except (ValueError, KeyError, HandError):
        return False


def _meanings_of(word: AnyWord, rules: RuleSet) -> Iterator[Meaning]:
    """A word's place in speech follows from the kind of value that it takes."""
    if word is RON or word is TSUMO:
        yield word.name.upper(), word.name
    elif word.name in rules.slang.about_payer:
        yield "OF_PAYER", word.name
    elif word.kind is None:
        yield "SAID", word.name
        if IS_SELF_DRAW in dict(word.implies):  # 杠上开花9条
            yield "ENDING", word.name
    elif word.kind.names_players:
        yield "LISTED", word.name
    elif word.role == "meld":
        yield "OWN_MELD", word.name
    else:
        if _takes(word, "2") and word.name != "points":
            yield {"value": "UNIT", "option": "SETTING"}.get(word.role or "", "COUNTED"), word.name
            if word.name in rules.slang.ones:
                yield "BARE", f"{word.name}:1"
        if _takes(word, "5m"):
            yield "OF_TILES", word.name


class Lexicon:
    def __init__(self, rules: RuleSet, in_game: bool) -> None:
        self.rules = rules
        more = rules.flow.WORDS if in_game else ()
        self.vocabulary: Vocabulary = rules.vocabulary_with(more)
        self.words: Trie[Meaning] = Trie()
        for kind, listed in section("kinds").items():
            self._add(listed, kind, "")
        for kind in _WITH_VALUES:
            for value, listed in section(kind).items():
                self._add(listed, kind, value)
        self._add_words([*rules.words, *(option.word for option in rules.scoring.OPTIONS), *more])
        for notation, said in rules.slang.sayings.items():
            self._add_saying(spellings(said), notation)
        self._add_patterns()
        if in_game:
            self._add_events()

    def _add(self, listed: Iterable[str], kind: str, value: str) -> None:
        for spelling in listed:
            self.words.add(spelling, (kind, value))

    def _kinds(self, spelling: str) -> set[str]:
        return {kind for kind, _ in self.words.meanings.get(key_of(spelling), ())}

    def _add_words(self, words: Sequence[AnyWord]) -> None:
        for word in words:
            if word in _IN_THE_GRAMMAR:
                continue
            # A later word may have taken a spelling, as 海底捞月 is another thing in Chinese Official.
            own = [
                each
                for each in (word.name, *word.aliases)
                if self.vocabulary.word_of(each + ":" * bool(word.kind)) is word
            ]
            more = (each for each in section("words").get(word.name, ()) if not self.vocabulary.knows(each))
            listed = [
                each for each in (*spellings(",".join(own)), *more) if not self._kinds(each) & {"DEALS_IN", "DISCARD"}
            ]
            for kind, value in _meanings_of(word, self.rules):
                self._add(listed, kind, value)
            if word.kind:
                self._add(section("denials").get(word.name, ()), "UNLISTED", word.name)

    def _add_saying(self, listed: list[str], notation: str) -> None:
        word = self.vocabulary.word_of(notation) if notation.replace("-", "").isalpha() else None
        if word:
            for kind, value in _meanings_of(word, self.rules):
                self._add(listed, kind, value)
        elif notation.startswith("points:"):
            self._add(listed, "PAYOUT", notation.removeprefix("points:"))
        else:
            self._add(listed, "SAID", notation)

    def _add_patterns(self) -> None:
        """A pattern's own names come first, and then those that other games have for the same thing."""
        patterns = self.rules.scoring.PATTERNS
        known = by_any_name(patterns)
        names = [(",".join(each.replace(",", "") for each in (one.id, *one.names)), one.id) for one in patterns]
        named = [(spellings(listed), id) for listed, id in (*names, *((one.aliases, one.id) for one in patterns))]
        named += [(spellings(name), ",".join(ids.split())) for name, ids in self.rules.scoring.COMPOUNDS.items()]
        loose = known.get(name_key(section("loose")["kong"][0]))
        self.kong_name = loose.id if loose else ""
        repeated = {one.id for one in patterns if one.most > 1}
        for keys, listed in section("names").items():
            if pattern := next(filter(None, (known.get(name_key(key)) for key in keys.split("|"))), None):
                named.append((listed, pattern.id))
        for listed, id in (*named, (section("names")["plain"], "plain")):
            taken = {"SAID", "BARE", "TSUMO", "OF_PAYER"}
            free = [each for each in listed if taken.isdisjoint(self._kinds(each))]
            for kind in ("SAID", "REPEATED") if id in repeated else ("SAID",):
                self._add(free, kind, f"as:{id}")

    def _add_events(self) -> None:
        kinds = {kind.keyword: kind for kind in self.rules.flow.lines}
        for keyword, kind in kinds.items():
            if kind.shape in ("win", "one_name", "names", "bare") and not self.vocabulary.knows(keyword):
                self._add(map(folded, (keyword, *kind.aliases.split())), "EVENT", keyword)
        for line, listed in section("EVENT").items():
            if line.split()[0] in kinds:
                self._add(listed, "EVENT", line)
        for keyword, listed in section("TALLY").items():
            self._add(listed, "TALLY", keyword)


lexicon_of = lru_cache(maxsize=32)(Lexicon)
