"""A line's words, grouped into clauses: a subject, a verb, the other players named, and what follows."""

from copy import copy
from dataclasses import dataclass, field
from decimal import Decimal

from scorer.inputs.speech.lexicon import CALLING, GIVING, PAYING, THE_DEALER, WINNING, Kinds, Terminal, Who
from scorer.inputs.speech.scene import Role, Scene
from scorer.inputs.speech.words import ADVERBS, AFTER_PEOPLE, BEFORE_PEOPLE, GROUPS, NO_WORD, PEOPLE, VERBS, Uttered

_WITH_OBJECTS: Kinds = ("ROBS", "RON", "HITS", "TAKES", "DEALS_IN", "OF_PAYER", "FED", "FEEDS", "COVERS", *PAYING)
_OPENERS: Kinds = ("DRAWS", "ADDS", "LAYS", "LAST_HAND", "OVER", "UNDER", "WANTS")  # of a clause
_COUNTABLE: Kinds = (*CALLING, "SAID", "OF_TILES")
_VERB_PHRASES = ("call", "winning_tile", "pays_or_wins", "wins_or_pays")
_SHAPING: set[Terminal] = {*VERBS, *ADVERBS, *BEFORE_PEOPLE, *AFTER_PEOPLE, "NOT", "NOT_AFTER", "EXCEPT", "DOUBLES"}


@dataclass(eq=False, slots=True)
class Party:
    """Players as they are spoken of: `Ann and Ben`, `他`, `另外三家`, `松本以外`."""

    word: Uttered
    people: list[Who] = field(default_factory=list)
    group: Terminal | None = None
    heads: int = 0
    but: list[Who] = field(default_factory=list)
    marks: set[Terminal] = field(default_factory=set)  # the small words around it

    def __bool__(self) -> bool:
        return self.word is not NO_WORD


NO_PARTY = Party(NO_WORD)


@dataclass(slots=True)
class Clause:
    subject: Party = NO_PARTY
    verb: Terminal | None = None
    word: Uttered = NO_WORD  # the verb's
    others: dict[Role, Party] = field(default_factory=dict)
    rest: list[Uttered] = field(default_factory=list)
    notes: set[Terminal] = field(default_factory=set)  # its adverbs
    is_after_pause: bool = False

    @property
    def tells(self) -> bool:
        """Whether it has more than a subject."""
        return bool(self.verb or self.rest or self.others)

    def pop_count(self) -> list[Uttered]:
        return [self.rest.pop()] if self.rest and self.rest[-1].rule == "times" else []


def _is_one_more(word: Uttered, party: Party, is_subject: bool) -> bool:
    """Names run together only as a subject, or as a name and its seat do: 親の田中, 老王是庄家."""
    is_marked = word.next.has(*AFTER_PEOPLE)
    is_one = bool(party.people) and bool(party.people[-1].name) != bool(word.one(Who).name)
    is_one &= not ("SUBJECT" in word.before and word.describes_a_name) and (not is_marked or word.last.describes_a_name)
    is_listed = "AND" in word.before and not word.is_after_pause
    if not is_subject and not (is_listed and not word.is_a_subject) and (word.is_apart or not is_one):
        return False
    is_anothers = word.before & {"SUBJECT", "OF"} or (is_marked and not is_listed)
    return is_one or not (is_anothers or ("CHATTER" in word.last.after and "AND" not in word.before))


class Clauses:
    """Reads from left to right. A word that fits no clause is a `Stray`."""

    def __init__(self, words: list[Uttered], scene: Scene) -> None:
        self._words, self._scene = words, scene
        self._word, self._now = words[0] if words else NO_WORD, Clause(is_after_pause=True)
        self.found: list[Clause] = []
        while (word := self._word) is not NO_WORD:
            now = self._now
            is_joined = "AND" in word.before and not (word.is_tiles or (now.subject and not now.verb))
            if (word.is_after_pause or is_joined) and now.tells:
                self._close()
                self._now.is_after_pause = True
            if word.is_denied and word.has(*BEFORE_PEOPLE, "DOUBLES", "PLUS", "EXCEPT", "DISCARD_OF", "NOT"):
                raise word.last.stray()
            if not ((word.is_person or word.next.is_person) and self._take_players(word)):
                self._take_word(word)
                self._word = word.next
        self._close()

    def _close(self) -> None:
        now, last = self._now, self._last
        is_cut_short = now.notes & {"ALSO", "NOT"} and now.subject and not now.tells
        if is_cut_short and last.verb in ("LISTED", "UNLISTED"):  # 老王听了，小李也是
            now.verb, now.word = last.verb, copy(last.word)
            now.word.is_denied |= "NOT" in now.notes
        if now.tells or now.subject or now.notes:
            self.found.append(now)
            self._now = Clause()

    @property
    def _last(self) -> Clause:
        return self.found[-1] if self.found else self._now

    def _party(self, word: Uttered, is_subject: bool = False) -> Party:
        """Those that start at this word. Reading goes on after them."""
        party = Party(word, marks=word.before & {"ONLY", "ONLY_BEFORE"} | {*word.senses})
        names, last = party.people, word
        while True:
            has_begun = bool(party.people or party.group or party.heads or party.but)
            if word.has("EXCEPT") and word.next.is_person:
                names = party.but
            elif word.has("EXCEPT_AFTER") and has_begun:
                party.but, party.people = party.but or party.people, []
                names = party.people
            elif not word.is_person:
                break
            elif word.has("WHO", "WIND"):
                if party.heads and word.is_after_pause and not is_subject:  # 点了两家，老王鸡胡
                    break
                if (party.group and names is not party.but) or (names and not _is_one_more(word, party, is_subject)):
                    break
                names.append(word.one(Who))
            elif is_subject and party.people and word.has("RELATIVE"):  # it was Ben who threw it
                party.marks |= word.before & {"ONLY"}
            elif word is not party.word and word.is_after_pause and not party.but:
                break
            elif word.has("HEADS") and (has_begun or not word.has("EACH")):
                party.heads = int(word.one(Decimal, "HEADS"))
                party.group = "OTHERS" if word.has("OTHERS") else party.group
            elif has_begun and word.has("BOTH", "EACH") and not party.but:
                if not is_subject and not word.has("EACH"):
                    break
                party.marks.update(word.senses)
            elif party.people and word.has("PRONOUN") and not word.is_apart and "AND" not in word.before:  # 老王他
                pass
            elif party.people or party.group not in (None, "BOTH", "OTHERS", "EVERYONE"):
                break
            else:
                party.group = party.group if party.group == "OTHERS" else word.first(GROUPS)
            party.marks |= word.after - {"ONLY_BEFORE", "AND"}
            last, word = word, word.next
        if party.word.has("EXCEPT") and not (party.group or party.heads or last.has("EXCEPT_AFTER")):
            party.people, party.but = party.but, []  # 除了大军没开门，别人都开了
        self._word = word
        return party

    def _take_players(self, word: Uttered) -> bool:
        now, after = self._now, word.next
        is_counted = "WHO" in word.senses and ("MEASURE" in word.after or after.rule == "times")
        if after.is_person and not after.is_after_pause and (marker := word.first(BEFORE_PEOPLE)):
            self._place(self._party(after), BEFORE_PEOPLE[marker], is_latin=word.typed[0].isascii())
        elif after.is_person and word.has("EXCEPT"):
            everyone = now.subject or self._last.subject
            if everyone.group and not after.is_a_subject:
                everyone.but = self._party(after, is_subject=True).people
            elif word.has("FILLER"):
                self._word = after
            else:
                self._open(self._party(word, is_subject=True))
        elif not word.is_person:
            return False
        elif word.has("BOTH") and after.has("NOT_AFTER") and after.next.is_after_pause:
            self._word = after
        elif word.has("BOTH", "EACH") and now.subject and not (now.verb or word.is_after_pause):
            now.subject.marks.update(word.senses)  # 老王和小李手里都…
            self._word = after
        elif after.role_after:
            self._place(self._party(word), "from")
        elif self._is_late_subject(word):
            now.subject = self._party(word)
            while self._word.has("WHO") and now.verb in ("LISTED", "UNLISTED") and not self._word.next.is_a_predicate:
                now.subject.people += self._party(self._word).people
        elif self._is_object(word):
            now.others["object"] = self._party(word)
        elif now.verb in CALLING and "object" in now.others and is_counted and not after.has(*_COUNTABLE):
            self._close()  # 碰了老王一次小李两次
            self._now = Clause(now.subject, now.verb, now.word, {"object": self._party(word)}, notes={"AGAIN"})
        else:
            party = self._party(word, is_subject=True)
            if self._word.role_after:  # 親の田中に
                self._place(party, "from")
            else:
                self._open(party)
                if "OF" in party.marks and self._word.is_apart and not word.typed[0].isascii():
                    self._close()  # 丽姐的
        return True

    def _is_late_subject(self, word: Uttered) -> bool:
        """As in `tenpai: Ann` and 点炮的是老王. In 抢的是上家的杠 he is the object."""
        now = self._now
        if not now.verb or now.subject or word.last is not now.word or now.others:
            return False
        if now.word.describes_a_name and now.verb in ("LISTED", "UNLISTED", "DEALS_IN", "STAYS"):
            return True
        is_linked = not word.before.isdisjoint(("IS", "COLON")) or now.verb in ("PAYER_IS", "WINNER_IS")
        is_first = now.verb in ("LISTED", "UNLISTED") and not any(each.subject for each in self.found)
        is_owner = "OF" in word.after and word.next.has("TILES", *CALLING)
        return (is_linked or is_first) and not is_owner and not word.next.is_a_predicate and now.verb not in CALLING

    def _is_object(self, word: Uttered) -> bool:
        now = self._now
        may_have_one = word.has("WHO", "PRONOUN") if now.verb in CALLING else now.verb in _WITH_OBJECTS
        is_next = word.last is now.word or all(each.rule in ("times", "sum") or each.is_tiles for each in now.rest[-1:])
        if not (may_have_one and is_next) or "object" in now.others:
            return False
        if now.verb == "RON" and word.is_apart and now.rest and now.subject and "SUBJECT" not in now.subject.marks:
            return False  # Ben mangan ron Cho
        if "OF" in word.after:
            return not word.next.has("FEEDS", *WINNING)
        is_unowned = now.verb in ("RON", "TAKES") and not any(each.subject for each in (now, *self.found))
        is_a_gift = now.verb in ("FEEDS", "ROBS") and word.next.has("CALL")  # 点了小李杠
        return not is_unowned and (is_a_gift or not word.is_a_subject)

    def _open(self, party: Party) -> None:
        """In 两个是老王打的 the count is his."""
        now = self._now
        is_counted = "IS" in party.word.before and "MEASURE" not in party.word.before and self._scene.slang.fed
        counts = now.pop_count() if is_counted else []
        if now.tells or now.subject:
            self._close()
        self._now.subject, self._now.rest = party, counts

    def _place(self, party: Party, role: Role, is_latin: bool = False) -> None:
        """给老王 and 田中から go with the verb after them, if there is one, and `to Ann` with the verb before."""
        now, last, marker = self._now, self._last, self._word
        if marked := marker.role_after:
            role, self._word = marked, marker.next
        word = self._word
        while not word.is_after_pause and not word.has(*PEOPLE, *VERBS):
            word = word.next
        is_before_a_verb = word.has(*WINNING, *GIVING, *CALLING) and not word.is_after_pause
        has_a_verb = not is_latin and (role == "by" or is_before_a_verb)
        is_about_a_verb = now.verb in WINNING + GIVING + PAYING + (() if marker.has("FROM_AFTER") else CALLING)
        is_for_the_next = has_a_verb and not (role == "to" and now.verb in GIVING)
        is_alone = now == Clause(is_after_pause=True) and not has_a_verb  # 老王点炮，给小李
        verbs = GIVING + PAYING if role in ("to", "toward") else WINNING
        if role in now.others or (now.verb and (not is_about_a_verb or is_for_the_next)):
            self._close()
        elif is_alone and role not in last.others and last.verb in verbs:
            self._now = self.found.pop()
        self._now.others[role] = party

    def _take_word(self, word: Uttered) -> None:
        now, after = self._now, word.next
        is_between_values = "TO_AFTER" in word.senses and word.last.has("SAID") and after.holds("SAID", "COUNTED")
        if _SHAPING.isdisjoint(word.senses) and word.rule not in _VERB_PHRASES:
            self._take_value(word)
        elif word.has("NOT", "NOT_AFTER"):
            self._deny(word)
        elif word.has("DISCARD_OF", "OBJECT") and not word.has(*VERBS):
            pass  # 打的牌, 把宝
        elif word.has("TO") and "CHATTER" in word.after and not now.subject and after.is_after_pause:
            pass  # 给记上
        elif word.has("TAKES") and word.last.holds("TILES", "ONE") and after.has("TILES"):
            after.before.add("AND")  # 南风和白板
        elif word.has("TO") and ("by" in now.others or after.holds("OWN_MELD")):
            pass  # 让小赵给夹上了; to her egg
        elif word.has("TO") and not after.is_after_pause and after.has(*WINNING, *GIVING, *CALLING, "FEE", "POT"):
            if not (now.others or after.has(*GIVING, "FEE", "POT")):  # as in 让小赵给胡了
                raise word.stray()
            if word.has("PAYS") and after.has("FEE", "POT") and not now.verb:
                now.verb, now.word = "PAYS", word
        elif word.has("AGENT") and after.has(*WINNING, *CALLING):
            if now.verb:
                self._close()
            self._now.notes.add("PASSIVE")
        elif is_between_values and not self._line_has(*GIVING, "HITS"):
            pass  # タンヤオにドラ
        elif word.has("TO_AFTER") and now.subject and (now.word.has("SAID") if now.verb else now.rest):  # 親マンに
            now.rest[:0], now.verb, now.word = [now.word] if now.verb else [], None, NO_WORD
            if (last := self._last).subject and not (last.tells or last.notes):
                now.others["toward"], now.subject = now.subject, self.found.pop().subject
            else:
                self._close()
        elif verb := self._verb_of(word):
            self._take_verb(word, verb)
        elif (adverb := word.first(ADVERBS)) and not word.has("SAID") and not self._is_a_sum(word):
            self._take_adverb(word, adverb)
        elif not word.has("DOUBLES") or not self._may_double():  # 三花翻倍 only says what the rules do
            self._take_value(word)

    def _is_a_sum(self, word: Uttered) -> bool:
        """加 may add a tile to a meld instead."""
        is_to_a_meld = word.next.values(str) == ["kong"] or any(each.holds("OWN_MELD") for each in self._words)
        return word.has("PLUS") and not is_to_a_meld

    def _may_double(self) -> bool:
        has_a_cause = self._line_has("EVENT", "NOBODY", "LISTED", "UNLISTED", "ENDING")
        return has_a_cause or bool(self._now.verb) or any(each.rest for each in (self._now, *self.found))

    def _line_has(self, *kinds: Terminal) -> bool:
        return any(word.has(*kinds) for word in self._words)

    def _deny(self, word: Uttered) -> None:
        """没有 denies what follows it, or else what it follows."""
        last, after, now = word.last, word.next, self._now
        if now.subject and not (now.verb or now.rest) and after.is_after_pause:
            if self._last.verb not in ("LISTED", "UNLISTED"):
                raise word.stray()
            now.notes.add("NOT")
            return
        if last.has("BOTH", "ALSO", "EVERYONE") and not last.is_after_pause:  # 一只龙都没有
            last = last.last
        is_last = after.is_after_pause or "CHATTER" in after.before
        is_trailing = is_last or (after.is_apart and not word.is_apart)
        if word.has("NOT") and not (is_trailing and word.has("NOT_AFTER")):
            denied, is_stray = after, is_last
        else:
            if now.subject.word is last and now.subject.people == [THE_DEALER]:
                now.subject, now.rest = NO_PARTY, [last]  # 親じゃない
            told = (now.word, *now.rest, self._last.word, *self._last.rest)
            denied, is_stray = last, word.is_after_pause or last is NO_WORD or last not in told
        if is_stray or denied.is_denied:
            raise word.stray()
        denied.is_denied, denied.is_person = True, False

    def _verb_of(self, word: Uttered) -> Terminal | None:
        now = self._now
        if word.rule != "word":
            either: dict[str, Terminal] = {"pays_or_wins": "DEALS_IN", "wins_or_pays": "RON"}
            return either.get(word.rule) or next((kind for kind in CALLING + WINNING if word.holds(kind)), "WINS")
        verb = "TSUMO" if word.has("TSUMO") and now.subject else word.first(VERBS)  # 摸和 alone is a draw
        is_next = not now.tells and now.subject
        if verb == "LISTED" and word.has("SAID", "COUNTED"):  # `riichi` is said of a player, or is one of the yaku
            return verb if is_next or word.is_a_heading or (not now.subject and word.describes_a_name) else None
        if verb == "CALL" and word.has("SAID"):  # where a kong is a pattern too
            is_given = now.verb in ("FEEDS", "ROBS") or now.others.keys() & {"to", "by"}
            is_whose = word.next.is_person and not word.next.is_apart
            return verb if is_given or is_whose or (is_next and self._scene.pays_kongs) else None
        return verb

    def _take_verb(self, word: Uttered, verb: Terminal) -> None:
        now = self._now
        if verb == "CALL" and now.verb in ("FEEDS", "ROBS") and word.one(str) != "pon":
            now.rest += [word] if word.rule == "call" else []  # 点了个杠 and 抢了他的杠 are one verb each
            now.verb = "FED" if now.verb == "FEEDS" else now.verb
            return
        if now.verb in CALLING and word.calls == ["twelve"]:  # 碰了第四副
            now.verb = None
        if now.verb == "PAYS" and now.word.has("TO") and now.subject:
            raise now.word.stray()
        is_a_list = verb in CALLING and any(not (each.is_tiles or each.rule == "times") for each in now.rest)
        is_a_heading = (verb in ("PAYER_IS", "WINNER_IS") and word.next.is_person) or word.is_a_heading
        is_a_heading &= bool(now.rest) or (verb in ("PAYER_IS", "WINNER_IS", "LISTED") and bool(now.subject))
        if now.verb or is_a_list or is_a_heading or (now.rest and verb in ("LISTED", "UNLISTED", "STAYS", "COVERS")):
            # The 两 counts what follows in 一个暗杠两个明杠, but not in 吃了两口碰了一口.
            is_in_front = "MEASURE" in now.word.before or len(now.rest) > 1 or now.verb not in CALLING + GIVING
            counts = now.pop_count() if verb in CALLING and (is_in_front or word.last.is_apart) else []
            self._close()
            self._now.rest = counts
        self._now.verb, self._now.word = verb, word
        self._now.notes.update(word.senses.keys() & ADVERBS)

    def _take_adverb(self, word: Uttered, adverb: Terminal) -> None:
        now, after = self._now, word.next
        is_to_a_meld = adverb == "ADDS" and now.verb == "OWN_MELD" and not ("LAYS" in now.notes or now.rest)
        if adverb in _OPENERS and now.verb and not is_to_a_meld:  # 蛋上补了两张 is one clause
            self._close()
        if not word.is_denied:
            self._now.notes.add(adverb)
        elif after.is_after_pause or after.is_denied or adverb not in ("DRAWS", "LAYS"):
            raise word.stray()
        else:
            after.is_denied, after.is_person = True, False  # 没摸到宝

    def _take_value(self, word: Uttered) -> None:
        now, last, after = self._now, word.last, word.next
        if word.rule == "times" and "EACH" in now.subject.marks and after.is_after_pause:  # 每人两个
            word.rule = "sum"
        elif word.is_a_number and (after.holds(*CALLING) or "ADDS" in now.notes):  # two kongs, 添了俩
            word.rule = "times"
        lacks_its_number = "UNIT" in word.senses and not (word.is_apart or word.before) and last.holds("NUMBER")
        if lacks_its_number or (word.is_denied and word.senses.get("WHO", THE_DEALER) != THE_DEALER):
            raise word.stray()
        if last.is_denied and "AND" in word.before and not word.is_denied and word.has("BARE", "OF_TILES", "COUNTED"):
            raise word.stray()  # in `no ippatsu and dora` the denial may go on
        turned = self._scene.slang.turned.get(word.tile_word)  # 翻了四只马
        before = word.before | last.before if last.rule == "times" else word.before
        if turned and ("DRAWS" in now.notes or "TURNS" in before):
            word.tile_word = turned
            now.notes.discard("DRAWS")
        is_part = word.rule == "times" and (after.is_after_pause or not after.has("OF_TILES"))
        is_part |= word.is_tiles and (now.verb == "OF_TILES" or not word.has("SAID"))
        if now.verb in (*CALLING, "LISTED", "UNLISTED", "COVERS", "STAYS", "FED", "OF_TILES") and not is_part:
            self._close()
            if (not word.is_apart or now.word.has("SAID")) and now.verb in ("CALL", "LISTED") and self._scene.seating:
                self._now.subject = now.subject
        now = self._now
        now.rest.append(word)
        if word.tile_word and now.subject and not now.verb:  # whoever buys a horse, or names the wild, has not won
            is_shown = word.rule == "tile_word" and word.tile_word != "flowers" and self._scene.seating
            is_alone = all(each.rule == "times" or each.has("OF_TILES") for each in now.rest[:-1])
            if is_alone and (is_shown or word.tile_word in self._scene.slang.dealers):
                now.verb = "OF_TILES"
