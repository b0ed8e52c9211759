"""A line's words, less its small talk, its slips of the tongue and its excuses."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import pairwise
from typing import Literal

from scorer.inputs.speech.lattice import Lattice, Span, Token
from scorer.inputs.speech.lexicon import CALLING, GIVING, PAYING, WINNING, Kinds, Term, Terminal, Who, section
from scorer.inputs.speech.scene import Stray

Role = Literal["to", "toward", "from", "by", "object"]  # `toward` is に, whose sense depends on the verb

VERBS: Kinds = ("SEVERAL", "EVENT", *WINNING, *GIVING, *PAYING, "UNLISTED", "LISTED", "COVERS", "STAYS", *CALLING)
GROUPS: Kinds = ("NOBODY", "OTHERS", "EVERYONE", "EACH", "PRONOUN", "RELATIVE", "ME", "BOTH")
PEOPLE: Kinds = ("WHO", "HEADS", *GROUPS)
BEFORE_PEOPLE: Mapping[Terminal, Role] = {"AGENT": "by", "TO": "to", "FROM": "from", "OBJECT": "object"}
_SMALL: set[Terminal] = {"FILLER", "CHATTER", "AND", "SUBJECT", "OF", "COLON", "IS", "ON", "ONLY", "ONLY_BEFORE"}
_SMALL |= {"AGAIN", "MEASURE", "IDLE", "AFTER", "TURNS", "MODAL"}


@dataclass
class Uttered:
    """A word or a phrase. The small words around it, as far as a comma, are kept only as their kinds."""

    span: Span
    senses: dict[Terminal, Token]  # of a single word
    typed: str = ""
    text: str = ""  # the same, folded
    is_apart: bool = True  # a space stands before it
    is_after_pause: bool = True
    before: set[Terminal] = field(default_factory=set)
    after: set[Terminal] = field(default_factory=set)
    is_denied: bool = False

    def has(self, *kinds: Terminal) -> bool:
        return not self.senses.keys().isdisjoint(kinds)

    def counts(self, what: Literal["pieces", "melds"]) -> bool:
        """By its measure: 三张 counts pieces, and 四摊 melds."""
        return self.span.rule == "times" and self.text.endswith(tuple(section("loose")[what]))

    def stray(self) -> Stray:
        return Stray(self.typed, self.span.first.start)

    def first(self, kinds: Kinds) -> Terminal | None:
        return next((kind for kind in kinds if kind in self.senses), None)

    @property
    def sort(self) -> object:
        """What a word that is said in its place has in common with it."""
        if not self.senses:
            return self.span.rule, self.span.values(str)
        return self.first(("WHO", "SAID", "TILES")) or ("won" if self.has("TSUMO", "RON") else None)

    @property
    def is_a_name(self) -> bool:
        return "WHO" in self.senses and any(who.name for who in self.span.values(Who))

    @property
    def is_a_number(self) -> bool:
        return self.span.rule == "sum" and len(self.span.parts) == 1

    @property
    def is_tiles(self) -> bool:
        return "TILES" in self.senses or self.span.rule == "copies"


END = Uttered(Span("", ()), {})


def words_of(phrases: Sequence[Span], lattice: Lattice) -> list[Uttered]:
    words: list[Uttered] = []
    small: set[Terminal] = set()
    text, end, is_apart, is_after_pause = lattice.text, 0, True, True
    for span, senses in zip(phrases, _senses(phrases, text), strict=True):
        if gap := text[end : span.first.start]:
            is_apart = True
            if not set(gap).isdisjoint(",;!.…"):
                is_after_pause, small = True, set()
            elif "、" in gap:
                small.add("AND")
        end = span.end
        if "IDLE" in senses and not is_after_pause and not small and words[-1].has("NOT"):  # 没记, 唔知
            denial = words.pop()
            small, is_after_pause = {*denial.before, "CHATTER"}, denial.is_after_pause
        elif "UNPAID" in senses and any(word.span.tokens(*CALLING) for word in words[-2:]):
            pass  # 还有个暗杠没算
        elif senses and _SMALL.issuperset(senses):
            small.update(senses)
            if not is_after_pause:
                words[-1].after.update(senses)
        else:
            place = slice(span.first.start, end)
            words.append(Uttered(span, senses, lattice.typed[place], text[place], is_apart, is_after_pause, small))
            small, is_apart, is_after_pause = set(), False, False
    return _without_reasons(_as_mended(_without_idle_denials(words)))


def _senses(phrases: Sequence[Span], text: str) -> list[dict[Terminal, Token]]:
    """Of each single word."""
    found: list[dict[Terminal, Token]] = []
    after = END  # the next that is not small
    for last, span in reversed(list(zip([END.span, *phrases], phrases, strict=False))):
        senses = {token.kind: token for _, token in span.parts} if span.rule == "word" else {}
        said = text[span.first.start : span.end]
        gap = text[span.end : after.span.first.start] if after.span.parts else ""
        is_next = after.is_a_name and gap == (" " if said.isascii() else "")
        is_before_chatter = found and "CHATTER" in found[-1] and found[-1]["CHATTER"].start == span.end
        is_an_article = span.rule == "sum" and said in ("一", "one") and (after.senses or is_before_chatter)  # 一小屁胡
        if is_next and ("TITLE" in senses or said in ("他", "她", "佢")):  # 他舅妈
            senses = {"FILLER": span.first}
        elif span.rule == "period":
            senses = {"CHATTER": span.first}
        elif is_an_article or (span.rule == "times" and span.one(Decimal) == 1):
            senses = {"MEASURE": span.first, "FILLER": span.first}
        elif len(senses) > 1:
            unused = set(_unused(senses, last, END if "," in gap else after))
            senses = {kind: token for kind, token in senses.items() if kind not in unused}
        after = after if senses and _SMALL.issuperset(senses) else Uttered(span, senses)
        found.append(senses)
    return found[::-1]


def _unused(senses: Mapping[Terminal, Token], last: Span, after: Uttered) -> Iterator[Terminal]:
    """A word that may be filler, as `on`, `got` and 叫 may, marks a player only if one follows."""
    yield "TALLY"
    is_small = not _SMALL.isdisjoint(senses)
    if not after.has(*PEOPLE, "WIND", "POT", "FEE") and (is_small or "LISTED" in senses):
        yield from (*BEFORE_PEOPLE, "EXCEPT", "CHOW", "PAYS")
    if is_small:
        fits: dict[Terminal, object] = {
            "HITS": after.is_a_name,
            "ME": after.has(*VERBS, "SAID"),
            "PRONOUN": last.tokens("TO", "FROM", "DEALS_IN"),  # to her
            "DISCARD_OF": last.tokens("WHO", "PRONOUN", "OF") and not after.span.tokens("OF_TILES", "CALL"),
            "OTHERS": not after.span.tokens("UNIT", "COUNTED"),  # 另外两个花
        }
        yield from (kind for kind, is_so in fits.items() if not is_so)


def _without_idle_denials(words: list[Uttered]) -> list[Uttered]:
    """茶还没喝完又自摸了 and 都没摸到 deny nothing that the line tells, and 不是阿标 only says who it was not."""
    kept: list[Uttered] = []
    for last, word, after, then in zip([END, *words], words, [*words[1:], END], [*words[2:], END, END], strict=False):
        # After a pause it may take back what was told, as in 自摸，不能算. Nothing is taken back of a draw.
        is_alone = any(each.has("EVENT") for each in words) if word.is_after_pause else last.has(*PEOPLE)
        is_over = after.is_after_pause or not after.before.isdisjoint(("AGAIN", "ONLY_BEFORE"))
        is_idle_if_denied = after.has("DRAWS") or after.is_a_name
        if word.has("NOT") and not word.is_after_pause and last.has("SAID", "OF_TILES"):  # 宝没摸到
            kept.append(word)
        elif word.has("NOT") and is_alone and is_over and "CHATTER" in word.after and not word.after & {"IS"}:
            after.is_after_pause |= word.is_after_pause and after is not END
        elif word.has("NOT") and not after.is_after_pause and then.is_after_pause and is_idle_if_denied:
            after.senses = {}
        elif word.senses or word.span.rule != "word":
            kept.append(word)
    return kept


def _as_mended(words: list[Uttered]) -> list[Uttered]:
    """In 三十番，不对，三十二番 and 刘姨放的，不对，是老赵, what follows takes the place of the last of its kind."""
    for at, (word, new) in enumerate(pairwise(words)):
        verb, other = [*words[at + 2 :], END, END][:2]
        if word.has("NOT") and new.has("WHO") and verb.has(*VERBS) and other.has("WHO") and "IS" in other.before:
            # 不是老王点的，是大刘
            is_repeated = any(each.has(*VERBS) and not each.is_after_pause for each in words[at + 4 : at + 5])
            return _as_mended([*words[:at], other, *([] if is_repeated else [verb]), *words[at + 4 :]])
        if word.has("REDO") and word.has("NOT_AFTER") and at and words[at - 1].has("SAID") and not new.senses:
            return _as_mended(words[: at - 1] + words[at + 1 :])  # 満貫じゃなくて7700
        if new.text in ("都", "也") and "".join(each.text for each in words[at + 2 : at + 4]).startswith(
            "没" + word.text
        ):
            return _as_mended(words[:at] + words[at + 2 :])  # 听都没听 is 没听
        if word.has("REDO") and new.has("REDO"):
            return _as_mended(words[:at] + words[at + 1 :])
        if word.has("REDO") and (new.is_after_pause or not word.has("NOT")):
            shapes = [each.sort or each.senses.keys() for each in words]
            if size := next((n for n in range(at, 1, -1) if shapes[at - n : at] == shapes[at + 1 : at + 1 + n]), 0):
                return _as_mended(words[: at - size] + words[at + 1 :])
            totals = [n for n, each in enumerate(words) if each.span.rule == "count" and each.span.tokens("UNIT")]
            if len(totals) == 2 and totals[0] < at < totals[1] and words[totals[0]].sort == words[totals[1]].sort:
                why = words[at + 1 : totals[1]]  # 十八番，不对，漏了两个花，二十番
                if all(each.has("REASON", "CORRECTION") or each.span.tokens("COUNTED") for each in why):
                    return _as_mended([*words[: totals[0]], *words[totals[0] + 1 : at], *words[totals[1] :]])
            olds = [n for n in range(at) if words[n].sort == new.sort][-1:]
            if olds and new.sort and (olds == [at - 1] or not new.senses or (new.has("WHO") and at - olds[0] < 3)):
                old, rest = words[olds[0]], words[at + 2 :]
                is_repeated = bool(rest) and olds[0] < at - 1 and rest[0].senses.keys() == words[at - 1].senses.keys()
                mended = replace(old, span=new.span, senses=new.senses, typed=new.typed, text=new.text)
                return _as_mended([*words[: olds[0]], mended, *words[olds[0] + 1 : at], *rest[is_repeated:]])
    return words


def _without_reasons(words: list[Uttered]) -> list[Uttered]:
    """Why a win was false, or a hand was thrown in, changes nothing. Who did it does, and what it costs."""
    events = [(at, event) for at, word in enumerate(words) for event in word.span.values(Term, "EVENT")]
    found = [at for at, event in events if event.name == "chombo" or (event.value and not words[at].has("SEVERAL"))]
    if not found or any("AGAIN" in word.before for word in words[found[0] + 1 :]):
        return words
    kept, is_paid = [], False
    for at, (last, word, after) in enumerate(zip([END, *words], words, [*words[1:], END], strict=False)):
        is_paid = word.has(*PAYING) or (is_paid and not word.is_after_pause)
        is_near = at < found[0] and not any(each.is_after_pause for each in words[at + 1 : found[0] + 1])
        if word.has("WHO"):
            is_robbed = last.has("FROM", "RON", "TAKES") and not word.is_after_pause
            is_kept = not (is_robbed or word.has("TILES") or after.has("DISCARD_OF", "FEEDS", "DEALS_IN", "FROM_AFTER"))
        elif word.has("NOT", "NOT_AFTER"):
            is_kept = after.has("EVENT", *PAYING) and not after.is_after_pause
            is_kept |= at > found[0] and (last.has("EVENT") or after.is_after_pause)
        elif word.has("HEDGE"):
            is_kept = is_near or not word.has("REASON")
        else:
            is_an_amount = word.span.rule in ("sum", "points") or word.has("EACH", "HEADS", "OTHERS", "EVERYONE")
            is_kept = is_paid or word.has("EVENT", "LAST_HAND") or (is_an_amount and at > found[0])
            is_kept |= word.has("CORRECTION") and word.is_after_pause  # 老王记错了 is only why
        kept += [word] if is_kept else []
    return kept
