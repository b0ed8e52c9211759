"""What a column's name means, and the one word of notation that a cell in it gives."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple

from scorer.model.errors import HandError
from scorer.model.rows import Doubt
from scorer.notation.characters import check_length, is_too_long, plain
from scorer.notation.parser import terminal
from scorer.notation.values import SEAT_NAMES, fold, yes_or_no
from scorer.notation.vocabulary import Vocabulary
from scorer.notation.words import AS_DEALER, FIRST_TURN_WINS, FROM, NON_DEALER, PASSED, RON, SEAT, TSUMO, AnyWord
from scorer.regions.registry import all_rules, rules_named
from scorer.rules.patterns import by_any_name, name_key
from scorer.text.language import sentences, tr

HAND, WIN_TILE, ANSWER, RULES = "hand", "win-tile", "answer", "rules"

_OTHER_NAMES = {
    WIN_TILE: "win-tile wintile winning-tile 和牌 胡牌 和牌张 胡牌张 和张 和了牌 アガリ牌 あがり牌 上がり牌",
    ANSWER: "answer 答案 答え 解答 回答",
    RULES: "rules 规则 ルール",
    "seat": "seat-wind",
    "round": "round-wind prevalent-wind",
    "ind": "dora-indicator dora-indicators",
    "ura": "ura-dora",
    "uraind": "ura-indicator ura-indicators ura-dora-indicator ura-dora-indicators",
}
_MEANING_OF = {name: meaning for meaning, names in _OTHER_NAMES.items() for name in names.split()}
# Names that often mean something else, such as a player. They count only where a cell fits the word.
_LIKELY_NAMES = {
    RULES: "rule ruleset rule-set variant game 玩法",
    "seat": "winner wind position 座位 位置 风位 赢家 和牌者 和了者 席",
    "players": "players 人数",
    "suits": "suits 花色",
    "from": "loser discarder dealt-in dealt-in-by payer 输家 点炮者 点炮人 放炮者 放铳者",
}
_LIKELY_MEANING = {name: meaning for meaning, names in _LIKELY_NAMES.items() for name in names.split()}
# Options whose names more often head a list of people or of sums
_EVERYDAY = ("players", "人数", "suits", "花色", "fee", "台费", "payments")
_DESCRIBES = re.compile(
    r"(?:^|-)(?:player|(?:name|student|who|id|team|(?<!win-)source|site|platform|topic|lesson|title|tag|label)s?)$"
    "|名字|姓名|名前|玩家|选手|学生|来源|平台|主题"
)
# In a column of unknown meaning these may be of another player, or plain English: `loser: dealer`, `status: passed`.
_OF_A_SEAT = frozenset(word.name for word in (SEAT, FROM, AS_DEALER, NON_DEALER))
_UNSURE = frozenset(word.name for word in (AS_DEALER, NON_DEALER, PASSED, *FIRST_TURN_WINS))
# Around a word that names a column (`Is dealer`, 宝牌数), and after one that fills a cell (`self-drawn`, 自摸胡)
_ASKING = re.compile("^(?:is-|was-|(?:number|no\\.?)-of-|是否)|(?:-count|[张枚个]?数量?|の?有无)$")
_WINNING = re.compile("(?:(?<=draw)n|-win|和了?|[胡糊]了?|了|の?(?:アガリ|あがり|上がり))$")
BLANKS = ("", "-", "—")
_NO_FRACTION = re.compile("[.,]00?$")
# What is left out is assumed, so a no has to be said.
_OPPOSITES = {
    one.name: other.name for pair in [(RON, TSUMO), (AS_DEALER, NON_DEALER)] for one, other in (pair, pair[::-1])
}
_REMEMBERED_CELLS = 512
_LONGEST_WORDS = 100


class Given(NamedTuple):
    word: str = ""
    denied: tuple[tuple[str, str], ...] = ()  # as in a `Row`
    states_value: bool = False
    doubt: Doubt | None = None


@cache
def _words() -> dict[str, list[tuple[Vocabulary, AnyWord]]]:
    """By spelling, a key's with its colon. Rows may differ in their rules, so a column may be of any."""
    found: dict[str, list[tuple[Vocabulary, AnyWord]]] = {}
    for vocabulary in (rules.vocabulary for rules in all_rules() if rules.scoring.SCORES_HANDS):
        for spelling in vocabulary.spellings():
            if word := vocabulary.word_of(spelling):
                found.setdefault(spelling, []).append((vocabulary, word))
    return found


def _spelling(name: str) -> str:
    return re.sub(r"[ _-]+", "-", fold(plain(name)).strip(" :?*"))


def meaning_of(name: str) -> str | None:
    """One of the meanings above, or a word's spelling. None for a column that passes through."""
    if (spelling := _spelling(name)) in _EVERYDAY:
        return None
    for each in (spelling, spelling.replace("-", ""), _ASKING.sub("", spelling)):
        if each in _MEANING_OF or each in _words() or f"{each}:" in _words():
            return _MEANING_OF.get(each, each)
    return None


def near_miss(name: str) -> str | None:
    """The word that a column such as `Ricchi` or `Dora total` was perhaps meant to give."""
    from difflib import get_close_matches

    known = [key.rstrip(":") for key, words in _words().items() if words[0][1].role != "option"] + [*_MEANING_OF]
    spelling = _spelling(name)[:40]
    parts = [part for part in re.split(r"\W+", spelling) if part in known and len(part) > (3 if part.isascii() else 1)]
    return next(iter(get_close_matches(spelling, known, 1, 0.82) + parts), None)


def _ways_to_write(value: str, separator: str) -> Iterator[str]:
    value = re.sub(r" *([,、/]) *", r"\1", value)
    yield from (re.sub(" +", joint, value) for joint in "-,")  # `mixed straight`, `2p 7z`
    if re.fullmatch("[0-9]+[.,][0-9]{1,2}", value):  # a count that was stored as a float, or a decimal comma
        yield _NO_FRACTION.sub("", value).replace(",", ".")
    marks = ", " if separator == "," else " "  # elsewhere 1,500 may be one and a half
    if re.fullmatch(f"[0-9]{{1,3}}([{marks}][0-9]{{3}})+", value):
        yield re.sub("[, ]", "", value)


class WordColumn:
    def __init__(self, name: str, spelling: str, separator: str) -> None:
        self._name, self._spelling, self._separator = name, spelling, separator
        self._flags, self._keys = _words().get(spelling, []), _words().get(f"{spelling}:", [])
        self.given = lru_cache(_REMEMBERED_CELLS)(self._given)
        self.group = lru_cache(_REMEMBERED_CELLS)(self._group)

    def _group(self, cell: str) -> str:
        """For `--by`, to which TRUE and yes are one."""
        is_yes = self._as_yes_or_no(plain(cell).strip()) if self._flags and not is_too_long(cell) else None
        return cell if is_yes is None else "yes" if is_yes else "no"

    def _given(self, cell: str) -> Given:
        check_length(cell)
        if (value := plain(cell).strip()) in BLANKS:
            return Given()
        try:
            return Given(f"rules:{rules_named(value).name}") if self._spelling == RULES else self._word(value)
        except HandError as fault:
            raise column_fault(self._name, fault) from None

    def _word(self, value: str) -> Given:
        is_yes = self._as_yes_or_no(value)
        words = [word for _, word in self._flags + self._keys]
        if is_yes and self._flags:
            # By its own name, since 庄家 before 点炮 would be who dealt in.
            names = {word.name for _, word in self._flags}
            return Given(names.pop() if len(names) == 1 else self._spelling, (), words[0].role == "value")
        if is_yes is False and (self._flags or words[0].role != "option"):
            return Given(_OPPOSITES.get(words[0].name, ""), tuple({(word.name, self._name) for word in words}))
        if not self._keys:
            raise HandError("syntax", tr("It takes a yes or a no, not `{text}`.", text=value))
        switch = [] if is_yes is None else ["on" if is_yes else "off"]
        for each in (*_ways_to_write(value, self._separator), *switch):
            if field := self._keyed(each):
                return Given(field, (), self._keys[0][1].role == "value")
        if not re.search("[ ,、:=]", value):
            self._keys[0][0].say(f"{self._spelling}:{value}")  # raises what the word wants
        raise HandError("syntax", tr("It takes one value, not `{text}`.", text=value))

    def _as_yes_or_no(self, value: str) -> bool | None:
        value = _NO_FRACTION.sub("", fold(value))
        if value in ("y", "n") and self._keyed("N"):  # which is North, and so Y cannot be yes
            return None
        if value == "0" and not (self._flags or self._keyed("0") or self._keyed("off")):  # seat 0 may be East
            return None
        return yes_or_no(value)

    def _keyed(self, value: str) -> str | None:
        """The field, if it is this word and nothing more: `from:W,riichi` is two."""
        if terminal("WORD").fullmatch(field := f"{self._spelling}:{value}") and " " not in field:
            for vocabulary, _ in self._keys:
                with suppress(HandError):
                    if len(vocabulary.say(field)) == 1:
                        return field
        return None


@cache
def _pattern_names() -> frozenset[str]:
    return frozenset(name for rules in all_rules() for name in by_any_name(rules.scoring.PATTERNS))


def _word_in(field: str) -> AnyWord | None:
    return next((rules.vocabulary.word_of(field) for rules in all_rules() if rules.vocabulary.reads(field)), None)


class OtherColumn:
    """It passes through, but our own words in it are never ignored: each is used, or is a doubt about its row."""

    def __init__(self, name: str, near: str | None, separator: str) -> None:
        """`near` is the word that its name is nearly."""
        self._name = name
        meant = _LIKELY_MEANING.get(_spelling(name)) or (near and _MEANING_OF.get(near, near))
        self._meant = meant if meant not in (WIN_TILE, ANSWER) else None
        self._as_meant = WordColumn(name, self._meant, separator) if self._meant else None
        self.given = lru_cache(_REMEMBERED_CELLS)(self._given)

    def _given(self, cell: str) -> Given:
        if cell.isdigit() and not self._as_meant:
            return Given()
        if len(cell) > _LONGEST_WORDS or (cell == "Ron" and self._meant in ("seat", "from", "players")):
            return Given()
        with suppress(HandError):
            if self._as_meant and (given := self._as_meant.given(cell)).word and not given.states_value:
                word = _word_in(given.word)
                if word and word.role == "option" and cell == str(word.default):
                    return Given()
                if word is SEAT:
                    return self._doubt(cell, {SEAT.name, AS_DEALER.name})
                return self._doubt(cell, {word.name if word else given.word})
        value = plain(cell).strip()
        if fold(value) in SEAT_NAMES and not (value.isascii() and len(value) < 3):  # W may be a win, and N a no
            return self._doubt(cell, _OF_A_SEAT)
        parts = [_as_a_word(part.strip()) for part in re.split("[,、;/]", value)]
        fields = [each for part in parts for each in part.split() if _word_in(each) or not _is_a_pattern(part)]
        if not all(_word_in(each) or _is_a_pattern(each) for each in fields):
            tells_how = any(each in _spelling(value) for each in (TSUMO.name, *TSUMO.aliases))
            return self._doubt(cell, {TSUMO.name, RON.name, FROM.name}) if tells_how else Given()
        words = {each: word for each in fields if (word := _word_in(each)) and word.role != "value"}
        if unsure := {word.name for word in words.values()} & _UNSURE:
            return self._doubt(cell, _OF_A_SEAT if unsure & _OF_A_SEAT else unsure)
        return Given(" ".join(words))

    def _doubt(self, cell: str, settled_by: Iterable[str]) -> Given:
        message = tr(
            "The column `{column}` has `{text}`, which may bear on the score. To score it, name the column after "
            "its word, such as `{word}`. If it is only a label, name it `{column} label`.",
            column=self._name,
            text=cell,
            word=self._meant or max(settled_by),
        )
        return Given(doubt=Doubt(HandError("conflict", message), frozenset(settled_by)))


def _as_a_word(text: str) -> str:
    """`Self drawn` is `self-draw`."""
    word = _WINNING.sub("", _spelling(text))
    return word if word != fold(text) and word in _words() else text


def _is_a_pattern(name: str) -> bool:
    return name_key(name) in _pattern_names()


def only_describes(name: str) -> bool:
    """Whether a column is of people or labels, so that `Ron` and `tenhou` in it are not our words."""
    return bool(_DESCRIBES.search(_spelling(name)))


def column_fault(name: str, fault: HandError) -> HandError:
    place = tr("Column `{column}`: {fault}", column=name, fault=fault.message)
    return HandError(fault.code, sentences(place, tr("If the column means something else, rename it.")))
