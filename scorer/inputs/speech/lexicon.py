"""What can be said under one rule set, in a hand, a game or an answer: the languages' words and the rule set's own."""

import tomllib
from collections.abc import Container, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from scorer.inputs.speech.folding import Trie, folded, key_of, spellings
from scorer.model.errors import HandError
from scorer.model.hand import SEAT_LETTERS
from scorer.model.tiles import BY_NAME
from scorer.notation import words as notation
from scorer.notation.parser import split_field
from scorer.notation.words import AnyWord
from scorer.rules.patterns import by_any_name, name_key
from scorer.rules.ruleset import RuleSet

FOLDER = Path(__file__).with_name("lexicon")
PLAIN = "plain"  # in place of a pattern's id
AT_A_DRAW = "tenpai"  # the one list of players that makes a line a draw

# fmt: off
Terminal = Literal[
    # Words that carry no value
    "CHATTER", "ONLY_BEFORE", "BOTH", "PRONOUN", "RELATIVE", "ME", "AGENT", "OBJECT", "PASSIVE", "COVERS", "STAYS",
    "COLLECTS", "OWES", "DRAWS", "ADDS", "LAYS", "EARLIER", "LAST_HAND", "OVER", "UNDER", "CASH", "FEE", "POT", "MONEY",
    "REASON", "DOUBLES", "WAIT", "WAITING", "GAINS", "MINUS_AFTER", "EVEN", "AGAIN", "IDLE", "WANTS", "REDO", "HEDGE",
    "GLOSS", "SINGLE", "AFTER", "TURNS", "UNPAID", "MODAL", "TITLE", "PERIOD", "BEFORE",
    "FILLER", "AND", "SUBJECT", "OF", "COLON", "ONLY", "ON", "IS", "AS", "BY", "TO", "TO_AFTER",
    "FROM", "FROM_AFTER", "ALSO", "SEVERAL", "NOT", "NOT_AFTER", "EXCEPT", "EXCEPT_AFTER", "EVERYONE", "NOBODY",
    "OTHERS", "WINS", "TAKES", "RON", "TSUMO", "EITHER", "DISCARD", "WINNER_IS", "DEALS_IN", "FEEDS",
    "PAYER_IS", "DISCARD_OF", "HITS", "ROBS", "PAYS", "REPAYS", "CORRECTION", "MINUS", "MEASURE", "TIMES",
    "PLUS", "POINT", "ALL", "EACH", "DASH", "BECOMES", "ROUND", "ROUND_IS", "DEAL", "SEAT", "SEAT_IS", "CHOW", "FED",
    "OPEN", "CLOSE", "MARK",
    "WHO", "WIND",  # a Who
    "SAID", "REPEATED", "BARE", "FIELD", "ENDING", "DENIED",  # a Saying
    "EVENT",  # a Term
    "PAYOUT",  # Points
    "NUMBER", "AMOUNT", "HEADS", "FIGURE", "COPIES", "COPIES_AFTER", "OFFER",  # a Decimal
    "HELD", "WINNING", "TILES", "FLOWERS", "ONE", "RUN", "ALIKE", "SET",  # tiles
    # The name that notation has for it
    "UNIT", "COUNTED", "SETTING", "OF_TILES", "LISTED", "UNLISTED", "CALL", "OWN_MELD", "MELD", "TALLY",
    "OF_PAYER", "DICE",
]
# fmt: on
TERMINALS: Mapping[str, Terminal] = {each: each for each in get_args(Terminal)}
Kinds = tuple[Terminal, ...]

WINNING: Kinds = ("ROBS", "TSUMO", "RON", "HITS", "TAKES", "WINS", "DISCARD", "ENDING", "WINNER_IS")
GIVING: Kinds = ("OF_PAYER", "DEALS_IN", "PAYER_IS", "FED", "FEEDS")
PAYING: Kinds = ("REPAYS", "OWES", "PAYS", "COLLECTS")
CALLING: Kinds = ("CALL", "CHOW", "OWN_MELD")


class Meaning(NamedTuple):
    kind: Terminal
    value: Hashable = None


class Who(NamedTuple):
    """A player, by name, by seat or by how far from the winner. With none of those, anyone but the dealer."""

    name: str = ""
    seat: int | None = None
    offset: int = 0


class Term(NamedTuple):
    """A word of the notation."""

    name: str
    value: str = ""

    def __str__(self) -> str:
        if self.name in ("han", "fu", "fan", "faan", "tai", "yakuman") and self.value.isdecimal():
            return self.value + self.name
        return f"{self.name}:{self.value}" if self.value else self.name


class Saying(NamedTuple):
    """メンタンピン is the term `riichi` and two patterns."""

    terms: tuple[Term, ...] = ()
    patterns: tuple[str, ...] = ()


class Points(NamedTuple):
    shares: tuple[Decimal, ...]


NON_DEALER, THE_DEALER = Who(), Who(seat=0)
_PLAYERS = {letter: Who(seat=seat) for seat, letter in enumerate(SEAT_LETTERS)}
_PLAYERS |= {"right": Who(offset=1), "across": Who(offset=2), "left": Who(offset=-1), "non-dealer": NON_DEALER}
_IN_THE_GRAMMAR = (notation.AS_DEALER, notation.NON_DEALER, notation.FROM, notation.ROUND, notation.SEAT)

_COUNTS: Mapping[object, Terminal] = {"value": "UNIT", "option": "SETTING"}  # by a word's role
_WITH_VALUES: Kinds = ("WHO", "WIND", "COPIES", "COPIES_AFTER", "HEADS", "CALL")

# The sections of the files in `lexicon/`, and the keys of each. Any key will do where only some games know it.
_KEYS: Mapping[str, Container[str] | None] = {
    "kinds": TERMINALS,
    **dict.fromkeys(("WHO", "WIND"), _PLAYERS),
    **dict.fromkeys(("COPIES", "COPIES_AFTER", "HEADS", "ranks"), tuple("0123456789")),
    **dict.fromkeys(("EVENT", "TALLY", "words", "denials", "names", "waits")),
    "CALL": ("pon", "kan", "ankan", "addkan", "kong", "chi", "twelve"),
    "replace": ("now", "before", "between", "relieves", "leaves", "after", "arrives", "link", "tail"),
    "loose": ("kong", "honours", "sets", "kongs", "cap", "pieces", "melds"),
    "tiles": BY_NAME,
    "suits": ("m", "p", "s"),
}


@cache
def _sections() -> dict[str, dict[str, list[str]]]:
    merged: dict[str, dict[str, list[str]]] = {name: {} for name in _KEYS}
    for path in sorted(FOLDER.glob("*.toml")):
        for name, entries in tomllib.loads(path.read_text("utf-8")).items():
            for key, listed in entries.items():
                if (known := _KEYS.get(name, ())) is not None and key not in known:
                    raise LookupError(f"{path.name}: `{key}` means nothing in [{name}]")
                merged[name].setdefault(key, []).extend(spellings(listed))
    return merged


def section(name: str) -> dict[str, list[str]]:
    """Spellings by what they mean."""
    return _sections()[name]


@cache
def _words_of_every_game() -> Trie[Meaning]:
    words: Trie[Meaning] = Trie()
    for kind, listed in section("kinds").items():
        words.add(listed, Meaning(TERMINALS[kind]))
    for kind in _WITH_VALUES:
        for key, listed in section(kind).items():
            words.add(listed, Meaning(kind, Decimal(key) if key.isdecimal() else _PLAYERS.get(key, key)))
    return words


class Lexicon:
    def __init__(self, rules: RuleSet, in_game: bool) -> None:
        self.rules, self.by_name = rules, by_any_name(rules.scoring.PATTERNS)
        more = rules.flow.WORDS if in_game else ()
        of_a_game = {f"{word.name}:" for word in rules.flow.WORDS}
        self.vocabulary, self.slang, self.words = rules.vocabulary_with(more), rules.slang, Trie(_words_of_every_game())
        self.word_of, self.facts_of = lru_cache(1024)(self.vocabulary.word_of), lru_cache(1024)(self._facts_of)
        self.own_melds = [word.name for word in rules.words if word.role == "meld"]
        self.melds_alone = [form.call for form in rules.flow.KONG_LINE.forms] if rules.flow.KONG_LINE else []
        self.about_losers = {word.name for word in rules.words if word.role == "losers"}
        self.scores_honours = any(name in self.by_name for name in section("loose")["honours"])
        self.may_repeat = {each.id for each in rules.scoring.PATTERNS if each.most > 1}
        self.may_repeat |= {self._known_as(name) for name in section("loose")["sets"]}
        self.scores_kongs = any(name in self.by_name for name in section("loose")["kongs"])
        self.waits = {spelling for listed in section("waits").values() for spelling in listed}
        self.kong_names = {self.by_name[name].id for name in section("loose")["kong"] if name in self.by_name}
        for word in (*rules.words, *(option.word for option in rules.scoring.OPTIONS), *more):
            if word not in _IN_THE_GRAMMAR:
                self._add_word(word)
        for text, said in self.slang.sayings.items():
            for meaning in self._meanings_of_slang(text) if in_game or text not in of_a_game else ():
                self.words.add(spellings(said), meaning)
        for name, said in self.slang.denied_of_payer.items():
            self.words.add(spellings(said), Meaning("OF_PAYER", name))
        if (cap := rules.options.get("cap")) and self.vocabulary.knows("fan:"):
            self.words.add(section("loose")["cap"], Meaning("SAID", self.saying(f"fan:{cap}")))
        self._add_patterns()
        counts = [Meaning("COUNTED", name) for name in self.slang.counts]
        self.counting = {key for each in counts for key, found in self.words.meanings.items() if each in found}
        if in_game:
            self._add_events()

    def meanings(self, spelling: str) -> Sequence[Meaning]:
        return self.words.meanings.get(key_of(spelling), ())

    def _facts_of(self, term: Term) -> dict[object, object]:
        with suppress(HandError):  # the notation will be refused
            return {fact: value for said in self.vocabulary.say(str(term)) for fact, value in said.facts}
        return {}

    def stands_for(self, name: str) -> set[str]:
        """The ids of the patterns, and the names of the words, of which this is a name."""
        found = set()
        for kind, value in self.meanings(folded(name)):
            said = [*map(str, value.terms), *value.patterns] if isinstance(value, Saying) else [value]
            if len(said) == 1 and (isinstance(said[0], str) or kind == "TSUMO"):
                found.add(str(said[0] or "tsumo"))
        return found

    def saying(self, text: str) -> Saying:
        """Of fields of the notation. Raises `LookupError` for one that these rules do not have."""
        terms, patterns = [], []
        for field in text.split():
            if not (word := self.vocabulary.word_of(field)):
                raise LookupError(f"`{field}` is no word of {self.rules.name}")
            value = split_field(field)[1] or (field.removesuffix(word.name) if word.kind else "")  # as in 13han
            if word.name == "as":
                patterns += value.split(",")
            else:
                terms.append(Term(word.name, value))
        return Saying(tuple(terms), tuple(patterns))

    def own_spellings(self, word: AnyWord) -> list[str]:
        """A later word may have taken one, as 海底捞月 is another thing in Chinese Official."""
        colon = ":" if word.kind else ""
        return [each for each in (word.name, *word.aliases) if self.vocabulary.word_of(each + colon) is word]

    def _free(self, listed: Sequence[str], *taken: Terminal) -> list[str]:
        return [each for each in listed if not any(kind in taken for kind, _ in self.meanings(each))]

    def _meanings_of(self, word: AnyWord) -> Iterator[Meaning]:
        """A word's place in speech follows from the kind of value that it takes."""
        name, alone = word.name, Saying((Term(word.name),))
        if word is notation.RON or word is notation.TSUMO:
            yield Meaning(TERMINALS[name.upper()])
        elif word.kind is None:
            yield Meaning("SAID", alone)
            if notation.IS_SELF_DRAW in dict(word.implies):  # 杠上开花9条
                yield Meaning("ENDING", alone)
            if word is notation.CHANKAN:
                yield Meaning("ROBS")
        elif name == "pao":
            yield Meaning("COVERS")
        elif word.kind.names_players or word.role == "meld":
            yield Meaning("LISTED" if word.kind.names_players else "OWN_MELD", name)
        else:
            if self.vocabulary.reads(f"{name}:2") and name != "points":
                yield Meaning(_COUNTS.get(word.role, "COUNTED"), name)
            if name in self.slang.ones:
                yield Meaning("BARE", Saying((Term(name, "1"),)))
            if self.vocabulary.reads(f"{name}:5m"):
                yield Meaning("OF_TILES", name)
            if word.kind.example == "3,3":
                yield Meaning("DICE", name)

    def _add_word(self, word: AnyWord) -> None:
        more = (each for each in section("words").get(word.name, ()) if not self.vocabulary.knows(each))
        listed = self._free([*spellings(",".join(self.own_spellings(word))), *more], "DEALS_IN", "DISCARD", "FEE")
        for meaning in self._meanings_of(word):
            self.words.add(listed, meaning)
        if word.kind and word.kind.names_players:
            self.words.add(section("denials").get(word.name, ()), Meaning("UNLISTED", word.name))
            for keys, names in section("names").items():  # in Harbin 门清 is said of a loser
                if not set(keys.split("|")).isdisjoint(word.aliases):
                    self.words.add(names, Meaning("LISTED", word.name))

    def _meanings_of_slang(self, text: str) -> list[Meaning]:
        if text.endswith(":") and (listing := self.vocabulary.word_of(text)):  # only as a list of players
            return list(self._meanings_of(listing))
        saying = self.saying(text)
        if unknown := [id for id in saying.patterns if name_key(id) not in self.by_name]:
            raise LookupError(f"`{unknown[0]}` is no pattern of {self.rules.name}")
        match saying:
            case Saying([Term("points", shares)], []):
                return [Meaning("PAYOUT", Points(tuple(map(Decimal, shares.split("/")))))]
            case Saying([Term(name, "")], []) if word := self.vocabulary.word_of(name):
                listing = self.vocabulary.word_of(f"{name}:") or word  # `riichi` is a list of players too
                return [*self._meanings_of(word), *self._meanings_of(listing)]
        return [Meaning("SAID", saying)]

    def _add_patterns(self) -> None:
        """A pattern's own names come first, and then those that other games have for the same thing."""
        patterns = self.rules.scoring.PATTERNS
        named = [(names_of(one.id, *one.names), [one.id]) for one in patterns]
        named += [(spellings(one.aliases), [one.id]) for one in patterns]
        named += [(spellings(name), ids.split()) for name, ids in self.rules.scoring.COMPOUNDS.items()]
        for keys, listed in (*section("names").items(), *section("waits").items()):
            if pattern := self._known_as(keys):
                named.append((listed, [pattern]))
        repeated = [[one.id] for one in patterns if one.most > 1]
        for listed, ids in (*named, (section("names")[PLAIN], [PLAIN])):
            free, saying = self._free(listed, "SAID", "BARE", "TSUMO", "LISTED"), Saying(patterns=tuple(ids))
            self.words.add(free, Meaning("SAID", saying))
            if ids in repeated:
                self.words.add(free, Meaning("REPEATED", saying))
        for keys, listed in section("denials").items():
            if pattern := self._known_as(keys):
                self.words.add(self._free(listed, "SAID", "LISTED"), Meaning("DENIED", Saying(patterns=(pattern,))))
        for keys, listed in section("waits").items():  # one that no pattern's name holds cannot bear on the score
            if not any(key in name for key in keys.split("|") for name in self.by_name):
                self.words.add(self._free(listed, "SAID"), Meaning("WAIT"))

    def _known_as(self, keys: str) -> str:
        return next((pattern.id for key in keys.split("|") if (pattern := self.by_name.get(name_key(key)))), "")

    def _add_events(self) -> None:
        kinds = {kind.keyword: kind for kind in self.rules.flow.lines}
        for keyword, kind in kinds.items():
            if kind.shape in ("win", "one_name", "names", "bare") and not self.vocabulary.knows(keyword):
                self.words.add(map(folded, (keyword, *kind.aliases.split())), Meaning("EVENT", Term(keyword)))
        for line, listed in section("EVENT").items():
            if (event := Term(*split_field(line))).name in kinds:
                self.words.add(listed, Meaning("EVENT", event))
        corrections = self._free(section("kinds")["CORRECTION"], "REASON")
        for keyword, listed in (section("TALLY") | {"adjust": corrections}).items():
            self.words.add(listed if keyword in kinds else (), Meaning("TALLY", keyword))


def names_of(*names: str) -> list[str]:
    """The spellings of names that may have a comma in them."""
    return spellings(",".join(name.replace(",", "") for name in names))


lexicon_of = lru_cache(maxsize=64)(Lexicon)  # a hand's and a game's, for every rule set
