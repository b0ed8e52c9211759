"""A line's words, less its small talk, its slips of the tongue and its excuses."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Literal, TypeVar

from scorer.inputs.speech import lexicon
from scorer.inputs.speech.lattice import Token
from scorer.inputs.speech.lexicon import AT_A_DRAW, CALLING, GIVING, PAYING, WINNING, Kinds, Term, Terminal, Who
from scorer.inputs.speech.numerals import Tiles
from scorer.inputs.speech.scene import NO_NEWS, UNCOUNTED, UNKNOWN, Role, Stray, Unclear
from scorer.text.language import tr

T = TypeVar("T")

VERBS: Kinds = ("SEVERAL", "EVENT", *WINNING, *GIVING, *PAYING, "UNLISTED", "LISTED", "COVERS", "STAYS", *CALLING)
GROUPS: Kinds = ("NOBODY", "OTHERS", "EVERYONE", "EACH", "PRONOUN", "RELATIVE", "ME", "BOTH")
PEOPLE: Kinds = ("WHO", "HEADS", *GROUPS)
BEFORE_PEOPLE: Mapping[Terminal, Role] = {"AGENT": "by", "TO": "to", "FROM": "from", "OBJECT": "object"}
AFTER_PEOPLE: Mapping[Terminal, Role] = {"TO_AFTER": "toward", "FROM_AFTER": "from", "DISCARD_OF": "from"}
ADVERBS: Kinds = ("PASSIVE", "ALSO", "DRAWS", "ADDS", "LAYS", "LAST_HAND", "OVER", "UNDER", "CORRECTION", "CASH")
ADVERBS += ("FEE", "POT", "REASON", "WANTS")
_BEFORE_A_VERB: Kinds = (*PEOPLE, *BEFORE_PEOPLE, *AFTER_PEOPLE, "ALSO")
_RESULTS: Kinds = (*WINNING, "DEALS_IN", "OF_PAYER", "EITHER", "EVENT", "SEVERAL", "UNIT")
_TIMES: set[Terminal] = {"MODAL", "EARLIER"}
_SMALL: set[Terminal] = {"FILLER", "CHATTER", "AND", "SUBJECT", "OF", "COLON", "IS", "ON", "ONLY", "ONLY_BEFORE"}
_SMALL |= {"AGAIN", "MEASURE", "IDLE", "AFTER", "TURNS", "MODAL", "EARLIER", "BEFORE"}


class Uttered:
    """A word or a phrase. The small words around it, as far as a comma, are kept only as their kinds."""

    last: "Uttered"  # its neighbours
    next: "Uttered"

    def __init__(self, rule: str, tokens: Sequence[Token], typed: str = "", text: str = "") -> None:
        self.rule, self.tokens, self.start, self.end = rule, tokens, tokens[0].start, tokens[-1].end
        self.typed, self.text = typed[self.start : self.end], text[self.start : self.end]  # and folded
        self.kinds = {token.kind: token.value for token in tokens}
        self.senses = self.kinds if rule == "word" else {}  # those that a single word may have here
        self.before: set[Terminal] = set()
        self.after: set[Terminal] = set()
        self.is_apart = self.is_after_pause = True  # a space stands before it, or a comma
        self.is_denied = self.is_person = False
        self.is_a_name = "WHO" in self.senses and any(who.name for who in self.values(Who))
        self.is_tiles = "TILES" in self.senses or rule == "copies"
        self.tile_word = str(self.kinds.get("OF_TILES", "")) if rule != "count" else ""  # such as `horses`

    def has(self, *senses: Terminal) -> bool:
        return not self.senses.keys().isdisjoint(senses)

    def holds(self, *kinds: Terminal) -> bool:
        """As a word or anywhere in a phrase."""
        return not self.kinds.keys().isdisjoint(kinds)

    def first(self, senses: Iterable[Terminal]) -> Terminal | None:
        return next(filter(self.senses.__contains__, senses), None)

    def values(self, of: type[T], *kinds: Terminal) -> list[T]:
        """Those of one type, among the tokens of these kinds or else among all."""
        return [each.value for each in self.tokens if isinstance(each.value, of) and (not kinds or each.kind in kinds)]

    def one(self, of: type[T], *kinds: Terminal) -> T:
        return self.values(of, *kinds)[0]

    def counts(self, what: Literal["pieces", "melds"]) -> bool:
        """By its measure: 三张 counts pieces, and 四摊 melds."""
        return self.rule == "times" and self.text.endswith(tuple(lexicon.section("loose")[what]))

    def stray(self) -> Stray:
        return Stray(self.typed, self.start)

    @property
    def sort(self) -> object:
        """What a word that is said in its place has in common with it."""
        if not self.senses:
            return self.rule, self.values(str)
        return self.first(("WHO", "SAID", "TILES")) or ("won" if self.has("TSUMO", "RON") else None)

    @property
    def is_a_number(self) -> bool:
        return self.rule == "sum" and len(self.tokens) == 1

    @property
    def tiles(self) -> Tiles:
        copies = self.one(Decimal) if self.rule == "copies" else 1
        if copies not in (1, 2, 3, 4):
            raise Unclear(tr(UNCOUNTED))
        return next((token.tiles for token in self.tokens if token.tiles), ()) * int(copies)

    @property
    def calls(self) -> list[str]:
        """What its meld may be. A kong that is not said to be open or concealed may be either."""
        kind = next(iter(self.values(str, "CALL", "OWN_MELD")), "chi")
        return ["kan", "ankan"] if kind == "kong" else [kind]

    @property
    def role_after(self) -> Role | None:
        """What a word such as に makes of the players before it."""
        marker = self.first(AFTER_PEOPLE)
        return AFTER_PEOPLE[marker] if marker and not self.is_after_pause else None

    @property
    def describes_a_name(self) -> bool:
        """As in 没听的老王 and リーチの高橋."""
        is_marked = "OF" in self.after or (self.has("SAID") and bool(self.after))
        return is_marked and self.after <= {"OF", "FILLER"} and self.next.has("WHO") and not self.next.is_apart

    @property
    def is_a_heading(self) -> bool:
        """As in `tenpai: Ann`, リーチは田中 and 放銃したのは佐藤."""
        marks = {"SUBJECT", "IS"} if "LISTED" in self.senses else {"SUBJECT", "IS", "OF"}
        return self.next.is_person and ("COLON" in self.after or self.after >= marks)

    @property
    def is_a_predicate(self) -> bool:
        """Whether the players before it are the subject of what it starts."""
        if self.is_after_pause:
            return False
        if self.has("NOT", "BOTH", "HEADS", *ADVERBS) and not self.has(*VERBS):
            is_told = self.has("NOT", "ALSO", "PASSIVE", "DRAWS") or self.next.is_a_predicate
            return is_told and not self.has("CASH", "FEE", "POT", "REASON")
        is_in_a_list = "ON" in self.before or not (self.next.is_after_pause or self.next.has(*PEOPLE))
        is_a_verb = self.has(*VERBS, "AGENT") or self.rule == "call" or self.holds("EITHER")
        return is_a_verb and not ("AND" in self.before or (self.has("SAID") and is_in_a_list) or self.is_a_heading)

    @property
    def is_a_subject(self) -> bool:
        name = self
        while name.next.has("WHO") and not self.next.is_after_pause:
            name = name.next
        is_marked = name.next.has("TO", "AGENT") and not name.next.is_after_pause
        return is_marked or "SUBJECT" in name.after or name.next.is_a_predicate


NO_WORD = Uttered("", [Token(0, 0, "FILLER")])  # what stands beyond either end of a line
NO_WORD.last = NO_WORD.next = NO_WORD


def linked(words: list[Uttered]) -> list[Uttered]:
    for last, word, after in zip([NO_WORD, *words], words, [*words[1:], NO_WORD], strict=False):
        word.last, word.next = last, after
    return words


def words_of(phrases: list[Uttered], text: str, has_names: bool) -> list[Uttered]:
    _choose_senses(linked(phrases), text)
    words: list[Uttered] = []
    small: set[Terminal] = set()
    end, is_apart, is_after_pause = 0, True, True
    for word in phrases:
        if gap := text[end : word.start]:
            is_apart = True
            if not set(gap).isdisjoint(",;!.…"):
                is_after_pause, small = True, small & {"EARLIER"} if is_after_pause else set()  # Earlier, Ben won
            elif "、" in gap:
                small.add("AND")
        end = word.end
        if "IDLE" in word.senses and not is_after_pause and not small and words[-1].has("NOT"):  # 没记, 唔知
            denial = words.pop()
            small, is_after_pause = {*denial.before, "CHATTER"}, denial.is_after_pause
        elif "UNPAID" in word.senses and any(each.holds(*CALLING) for each in words[-2:]):
            pass  # 还有个暗杠没算
        elif word.senses and _SMALL.issuperset(word.senses):
            small.update(word.senses)
            if not is_after_pause:
                words[-1].after.update(word.senses)
        else:
            word.is_apart, word.is_after_pause, word.before = is_apart, is_after_pause, small
            words.append(word)
            small, is_apart, is_after_pause = set(), False, False
    if words and "EARLIER" in small:
        words[-1].after.add("EARLIER")
    words = _without_reasons(_as_mended(_without_idle_denials(linked(words))))
    for word in linked(words):
        word.is_person = _is_person(word, has_names)
        if word.before & _TIMES or "HEDGE" in word.senses or word.after & {"EARLIER", "BEFORE"}:
            _check_is_news(word, words)
    return words


def _check_is_news(word: Uttered, words: list[Uttered]) -> None:
    """Refuses a doubt, a forecast and a remark about the past. What was declared or called earlier still stands."""
    if word.has("HEDGE"):  # 差点自摸
        raise Unclear(tr(UNKNOWN, word=word.typed))
    if word.next.is_after_pause and word.after & {"EARLIER", "BEFORE"}:  # Ben was tenpai earlier
        while not (word.is_after_pause or word.has(*VERBS)):
            word = word.last
        word.before.add("EARLIER")
    times = word.before & _TIMES
    while word.has(*_BEFORE_A_VERB) and not (word.has("SAID", *WINNING) or word.next.is_after_pause):  # 肯定老王自摸
        word = word.next
    is_no_news = word.rule == "points" or word.holds(*_RESULTS)
    if "MODAL" in times:
        is_no_news |= word.holds(*CALLING) or word.has("SAID", "DRAWS", "LISTED", "UNLISTED", "FED")
    elif word.has("SAID") and not word.has("LISTED", "TILES", *CALLING):  # but 本来是鸡胡，杠上开花
        is_no_news |= not any(each.has("ROBS", "ENDING") for each in words)
    if times and (is_no_news or AT_A_DRAW in word.senses.values()):
        raise Unclear(tr(NO_NEWS))


def _is_person(word: Uttered, has_names: bool) -> bool:
    last, after = word.last, word.next
    if "TILES" in word.senses:  # `east`
        is_one_more = "AND" in word.before and (last.is_tiles or last.rule in ("call", "tile_word"))  # east and south
        is_a_tile = after.has("TILES") or last.has("TILES", "FEEDS", "WAIT", "WAITING", "DRAWS", *CALLING)
        if is_one_more or last.has("OF_TILES") or (has_names and is_a_tile):
            return False
    if "WIND" in word.senses and not word.has("WHO"):
        return last.has("FROM") or (after.has("DEALS_IN") and not last.has("FEEDS"))
    return word.has(*PEOPLE) and not word.has("NOT_AFTER")


def _choose_senses(words: Sequence[Uttered], text: str) -> None:
    after = NO_WORD  # the next that is not small
    for word in reversed(words):
        gap = text[word.end : after.start]
        is_an_article = word.rule == "sum" and word.text in ("一", "one")  # 一小屁胡
        is_before_a_word = after.senses or ("CHATTER" in word.next.senses and word.next.start == word.end)
        is_a_title = "TITLE" in word.senses or word.text in ("他", "她", "佢")  # 他舅妈
        if is_a_title and after.is_a_name and gap == (" " if word.text.isascii() else ""):
            word.senses = {"FILLER": None}
        elif word.rule == "period":
            word.senses = {"CHATTER": None}
        elif (is_an_article and is_before_a_word) or (word.rule == "times" and word.one(Decimal) == 1):
            word.senses = {"MEASURE": None, "FILLER": None}
        elif len(word.senses) > 1 and not _SMALL.issuperset(word.senses):
            unused = set(_unused(word, NO_WORD if "," in gap else after))
            word.senses = {kind: value for kind, value in word.senses.items() if kind not in unused}
        after = after if word.senses and _SMALL.issuperset(word.senses) else word


def _unused(word: Uttered, after: Uttered) -> Iterator[Terminal]:
    """A word that may be filler, as `on`, `got` and 叫 may, marks a player only if one follows."""
    yield "TALLY"
    is_small = not _SMALL.isdisjoint(word.senses)
    if (is_small or word.has("LISTED")) and not after.has(*PEOPLE, "WIND", "POT", "FEE"):
        yield from (*BEFORE_PEOPLE, "EXCEPT", "CHOW", "PAYS")
    if is_small:
        fits: dict[Terminal, bool] = {
            "HITS": after.is_a_name,
            "ME": after.has(*VERBS, "SAID"),
            "PRONOUN": word.last.holds("TO", "FROM", "DEALS_IN"),  # to her
            "DISCARD_OF": word.last.holds("WHO", "PRONOUN", "OF") and not after.holds("OF_TILES", "CALL"),
            "OTHERS": not after.holds("UNIT", "COUNTED"),  # 另外两个花
        }
        yield from (kind for kind, is_so in fits.items() if not is_so)


def _without_idle_denials(words: list[Uttered]) -> list[Uttered]:
    """茶还没喝完又自摸了 and 都没摸到 deny nothing that the line tells, and 不是阿标 only says who it was not."""
    idle = []
    for word in words:
        last, after = word.last, word.next
        if "NOT" not in word.senses or (not word.is_after_pause and last.has("SAID", "OF_TILES")):  # 宝没摸到
            continue
        # After a pause it may take back what was told, as in 自摸，不能算. Nothing is taken back of a draw.
        is_alone = any(each.has("EVENT") for each in words) if word.is_after_pause else last.has(*PEOPLE)
        is_over = after.is_after_pause or not after.before.isdisjoint(("AGAIN", "ONLY_BEFORE"))
        if is_alone and is_over and "CHATTER" in word.after and "IS" not in word.after:
            after.is_after_pause |= word.is_after_pause
            idle.append(word)
        elif not after.is_after_pause and after.next.is_after_pause and (after.has("DRAWS") or after.is_a_name):
            after.senses = {}
            idle.append(word)
    return [word for word in words if word not in idle and (word.senses or word.rule != "word")]


def _as_mended(words: list[Uttered]) -> list[Uttered]:
    """In 三十番，不对，三十二番 and 刘姨放的，不对，是老赵, what follows takes the place of the last of its kind."""
    for at, (word, new) in enumerate(pairwise(words)):
        if "NOT" in word.senses and new.has("WHO"):  # 不是老王点的，是大刘
            verb, other, again = [*words[at + 2 :], NO_WORD, NO_WORD, NO_WORD][:3]
            if verb.has(*VERBS) and other.has("WHO") and "IS" in other.before:
                is_repeated = again.has(*VERBS) and not again.is_after_pause
                return _as_mended([*words[:at], other, *([] if is_repeated else [verb]), *words[at + 4 :]])
        if new.text in ("都", "也") and "".join(each.text for each in words[at + 2 :][:2]).startswith("没" + word.text):
            return _as_mended(words[:at] + words[at + 2 :])  # 听都没听 is 没听
        if "REDO" not in word.senses:
            continue
        if word.has("NOT_AFTER") and at and words[at - 1].has("SAID") and not new.senses:
            return _as_mended(words[: at - 1] + words[at + 1 :])  # 満貫じゃなくて7700
        if new.has("REDO"):
            return _as_mended(words[:at] + words[at + 1 :])
        if word.has("NOT") and not new.is_after_pause:
            continue
        shapes = [each.sort or each.senses.keys() for each in words]
        if size := next((n for n in range(at, 1, -1) if shapes[at - n : at] == shapes[at + 1 : at + 1 + n]), 0):
            return _as_mended(words[: at - size] + words[at + 1 :])
        totals = [n for n, each in enumerate(words) if each.rule == "count" and each.holds("UNIT")]
        if len(totals) == 2 and totals[0] < at < totals[1] and words[totals[0]].sort == words[totals[1]].sort:
            why = words[at + 1 : totals[1]]  # 十八番，不对，漏了两个花，二十番
            if all(each.has("REASON", "CORRECTION") or each.holds("COUNTED") for each in why):
                return _as_mended([*words[: totals[0]], *words[totals[0] + 1 : at], *words[totals[1] :]])
        olds = [n for n in range(at) if words[n].sort == new.sort][-1:]
        if olds and new.sort and (olds == [at - 1] or not new.senses or (new.has("WHO") and at - olds[0] < 3)):
            old, rest = words[olds[0]], words[at + 2 :]
            is_repeated = bool(rest) and olds[0] < at - 1 and rest[0].senses.keys() == words[at - 1].senses.keys()
            new.is_apart, new.is_after_pause = old.is_apart, old.is_after_pause
            new.before, new.after = old.before, old.after
            return _as_mended([*words[: olds[0]], new, *words[olds[0] + 1 : at], *rest[is_repeated:]])
    return words


def _without_reasons(words: list[Uttered]) -> list[Uttered]:
    """Why a win was false, or a hand was thrown in, changes nothing. Who did it does, and what it costs."""
    events = [(at, event) for at, word in enumerate(words) if "EVENT" in word.senses for event in word.values(Term)]
    found = [at for at, event in events if event.name == "chombo" or (event.value and not words[at].has("SEVERAL"))]
    if not found or any("AGAIN" in word.before for word in words[found[0] + 1 :]):
        return words
    kept, is_paid = [], False
    for at, word in enumerate(linked(words)):
        last, after = word.last, word.next
        is_paid = word.has(*PAYING) or (is_paid and not word.is_after_pause)
        if word.has("WHO"):
            is_robbed = last.has("FROM", "RON", "TAKES") and not word.is_after_pause
            is_kept = not (is_robbed or word.has("TILES") or after.has("DISCARD_OF", "FEEDS", "DEALS_IN", "FROM_AFTER"))
        elif word.has("NOT", "NOT_AFTER"):
            is_kept = after.has("EVENT", *PAYING) and not after.is_after_pause
            is_kept |= at > found[0] and (last.has("EVENT") or after.is_after_pause)
        elif word.has("HEDGE"):
            is_near = at < found[0] and not any(each.is_after_pause for each in words[at + 1 : found[0] + 1])
            is_kept = is_near or not word.has("REASON")
        else:
            is_an_amount = word.rule in ("sum", "points") or word.has("EACH", "HEADS", "OTHERS", "EVERYONE")
            is_kept = is_paid or word.has("EVENT", "LAST_HAND") or (is_an_amount and at > found[0])
            is_kept |= word.has("CORRECTION") and word.is_after_pause  # 老王记错了 is only why
        kept += [word] if is_kept else []
    return kept
