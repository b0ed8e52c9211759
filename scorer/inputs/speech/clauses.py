"""A line's words, grouped into clauses: a subject, a verb, the other players named, and what follows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from scorer.inputs.speech.lexicon import CALLING, GIVING, PAYING, THE_DEALER, WINNING, Kinds, Terminal, Who
from scorer.inputs.speech.scene import Scene, Unclear, not_understood
from scorer.inputs.speech.words import BEFORE_PEOPLE, END, GROUPS, PEOPLE, VERBS, Role, Uttered

_NEVER_DENIED: Kinds = ("DOUBLES", "PLUS", "EXCEPT", "DISCARD_OF", "NOT")
_WITH_OBJECTS: Kinds = ("ROBS", "RON", "HITS", "TAKES", "DEALS_IN", "OF_PAYER", "FED", "FEEDS", "COVERS", *PAYING)
_ADVERBS: Kinds = ("PASSIVE", "ALSO", "DRAWS", "ADDS", "LAYS", "EARLIER", "LAST_HAND", "OVER", "UNDER", "CORRECTION")
_ADVERBS += ("CASH", "FEE", "POT", "REASON", "WANTS")
_AFTER_PEOPLE: Mapping[Terminal, Role] = {"TO_AFTER": "toward", "FROM_AFTER": "from", "DISCARD_OF": "from"}


@dataclass
class Party:
    """Players as they are spoken of: `Ann and Ben`, `他`, `另外三家`, `松本以外`."""

    word: Uttered
    people: list[Who] = field(default_factory=list)
    group: Terminal | None = None
    heads: int = 0
    but: list[Who] = field(default_factory=list)
    marks: set[Terminal] = field(default_factory=set)  # the small words around it


@dataclass
class Clause:
    subject: Party | None = None
    verb: Terminal | None = None
    word: Uttered | None = None  # the verb's
    others: dict[Role, Party] = field(default_factory=dict)
    rest: list[Uttered] = field(default_factory=list)
    notes: set[Terminal] = field(default_factory=set)  # its adverbs
    is_after_pause: bool = False


class Clauses:
    """Reads from left to right. A word that fits no clause is a `Stray`."""

    def __init__(self, words: list[Uttered], scene: Scene) -> None:
        self._words, self._scene = words, scene
        self._at, self._now = 0, Clause(is_after_pause=True)
        self.found: list[Clause] = []
        while self._at < len(words):
            word = self._peek()
            is_joined = "AND" in word.before and not (word.is_tiles or (self._now.subject and not self._now.word))
            if (word.is_after_pause or is_joined) and (self._now.verb or self._now.rest or self._now.others):
                self._close()
                self._now.is_after_pause = True
            if word.is_denied and word.has(*BEFORE_PEOPLE, *_NEVER_DENIED):
                raise self._peek(-1).stray()
            if not self._take_players():
                self._take_word(word)
                self._at += 1
        self._close()

    def _peek(self, ahead: int = 0) -> Uttered:
        return self._words[at] if 0 <= (at := self._at + ahead) < len(self._words) else END

    def _close(self) -> None:
        now, last = self._now, self.found[-1] if self.found else None
        is_cut_short = now.subject and not (now.verb or now.rest or now.others) and now.notes & {"ALSO", "NOT"}
        if is_cut_short and last and last.word and last.verb in ("LISTED", "UNLISTED"):  # 老王听了，小李也是
            now.verb, now.word = last.verb, replace(last.word, is_denied=last.word.is_denied or "NOT" in now.notes)
        if now.subject or now.verb or now.rest or now.others or now.notes:
            self.found.append(now)
            self._now = Clause()

    # Players

    def _is_person(self, ahead: int) -> bool:
        word, last = self._peek(ahead), self._peek(ahead - 1)
        is_one_more = "AND" in word.before and (last.is_tiles or last.span.rule in ("call", "tile_word"))
        if word.has("TILES") and (is_one_more or last.has("OF_TILES")):  # pungs of east and south
            return False
        if word.has("TILES") and self._scene.seating:  # where players have names
            is_listed = last.has("TILES") or self._peek(ahead + 1).has("TILES")
            if is_listed or last.has("FEEDS", "WAIT", "WAITING", "DRAWS", *CALLING):
                return False
        if word.has("WIND") and not word.has("WHO"):
            return last.has("FROM") or (self._peek(ahead + 1).has("DEALS_IN") and not last.has("FEEDS"))
        return word.has(*PEOPLE) and not (word.is_denied or word.has("NOT_AFTER"))

    def _is_predicate(self, ahead: int) -> bool:
        """Whether the players before this place are the subject of what starts here."""
        while (word := self._peek(ahead)).has("NOT", "BOTH", "HEADS", *_ADVERBS) and not word.has(*VERBS):
            if word.is_after_pause or word.has("CASH", "FEE", "POT", "REASON"):
                return False
            if word.has("NOT", "ALSO", "PASSIVE", "DRAWS"):
                return True
            ahead += 1
        after = self._peek(ahead + 1)
        is_a_yaku = word.has("SAID") and after is not END and not after.is_after_pause and not after.has(*PEOPLE)
        is_anothers = word.is_after_pause or "AND" in word.before or ("ON" in word.before and word.has("SAID"))
        is_a_verb = word.has(*VERBS, "AGENT") or word.span.rule in ("call", "pays_or_wins", "wins_or_pays")
        return is_a_verb and not (is_anothers or is_a_yaku or self._is_a_heading(ahead))

    def _describes(self, verb: Uttered, ahead: int) -> bool:
        """As in 没听的老王 and リーチの高橋."""
        name = self._peek(ahead)
        is_marked = "OF" in verb.after or (verb.has("SAID") and bool(verb.after))
        return is_marked and verb.after <= {"OF", "FILLER"} and name.has("WHO") and not name.is_apart

    def _is_a_heading(self, ahead: int) -> bool:
        """As in `tenpai: Ann`, リーチは田中 and 放銃したのは佐藤."""
        word = self._peek(ahead)
        is_marked = "COLON" in word.after or word.after >= {"SUBJECT", "IS", "IS" if word.has("LISTED") else "OF"}
        return is_marked and self._is_person(ahead + 1)

    def _party(self, is_subject: bool) -> Party:
        """Names run together only as a subject. Otherwise the next name may open a clause of its own."""
        party = Party(self._peek(), marks=self._peek().before & {"ONLY", "ONLY_BEFORE"} | {*self._peek().senses})
        names = party.people
        while True:
            word, is_first = self._peek(), party.word is self._peek()
            has_begun = bool(party.people or party.group or party.heads or party.but)
            if word.has("EXCEPT") and self._is_person(1):
                names = party.but
            elif word.has("EXCEPT_AFTER") and has_begun:
                party.but, party.people = party.but or party.people, []
                names = party.people
            elif not self._is_person(0):
                break
            elif word.has("WHO", "WIND"):
                is_listed = "AND" in word.before and not word.is_after_pause
                is_more = is_listed and not self._is_a_subject_here()
                if names and not is_subject and not is_more and not (self._is_one(party) and not word.is_apart):
                    break
                if party.heads and word.is_after_pause and not is_subject:  # 点了两家，老王鸡胡
                    break
                is_anothers = word.before & {"SUBJECT", "OF"} or (self._peek(1).has(*_AFTER_PEOPLE) and not is_listed)
                is_anothers = is_anothers or ("CHATTER" in self._peek(-1).after and "AND" not in word.before)
                if (party.group and names is not party.but) or (names and is_anothers and not self._is_one(party)):
                    break
                who = word.senses["WHO" if word.has("WHO") else "WIND"].value
                assert isinstance(who, Who)
                names.append(who)
            elif is_subject and party.people and word.has("RELATIVE"):  # it was Ben who threw it
                party.marks |= word.before & {"ONLY"}
            elif not is_first and word.is_after_pause and not party.but:
                break
            elif word.has("HEADS") and (has_begun or not word.has("EACH")):
                party.heads = int(word.span.one(Decimal, "HEADS"))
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
            self._at += 1
        if party.word.has("EXCEPT") and not (party.group or party.heads or self._peek(-1).has("EXCEPT_AFTER")):
            party.people, party.but = party.but, []  # 除了大军没开门，别人都开了
        return party

    def _is_one(self, party: Party) -> bool:
        """A name and its seat, as in 親の田中 and 老王是庄家."""
        here = self._peek().span.one(Who)
        if "SUBJECT" in self._peek().before and self._describes(self._peek(), 1):
            return False
        is_marked = self._peek(1).has(*_AFTER_PEOPLE) and not self._describes(self._peek(-1), 0)
        return not is_marked and bool(party.people[-1].name) != bool(here.name)

    def _is_a_subject_here(self) -> bool:
        ahead = 1
        while self._peek(ahead).has("WHO") and (not self._peek(ahead).is_after_pause or ahead > 1):
            ahead += 1
        is_marked = self._peek(ahead).has("TO", "AGENT") and not self._peek(ahead).is_after_pause
        return self._is_predicate(ahead) or is_marked or "SUBJECT" in self._peek(ahead - 1).after

    def _take_players(self) -> bool:
        word, now = self._peek(), self._now
        marker = word.first(tuple(BEFORE_PEOPLE))
        if marker and self._is_person(1) and not self._peek(1).is_after_pause:
            self._at += 1
            self._place(self._party(False), BEFORE_PEOPLE[marker], word)
        elif word.has("EXCEPT") and self._is_person(1):
            last = now if now.subject or not self.found else self.found[-1]
            self._at += 1
            is_an_exception = last.subject and last.subject.group and not self._is_a_subject_here()
            if last.subject and is_an_exception:
                last.subject.but = self._party(True).people
            elif not word.has("FILLER"):
                self._at -= 1
                self._open(self._party(True))
        elif not self._is_person(0):
            return False
        elif word.has("BOTH") and self._peek(1).has("NOT_AFTER") and self._peek(2).is_after_pause:
            self._at += 1
        elif word.has("BOTH", "EACH") and now.subject and not (now.verb or word.is_after_pause):
            now.subject.marks.update(word.senses)  # 老王和小李手里都…
            self._at += 1
        elif self._peek(1).has(*_AFTER_PEOPLE) and not self._peek(1).is_after_pause:
            self._place(self._party(False), "from", None)
        elif self._is_late_subject():
            now.subject = self._party(False)
            while self._peek().has("WHO") and now.verb in ("LISTED", "UNLISTED") and not self._is_predicate(1):
                now.subject.people += self._party(False).people
        elif self._is_object():
            now.others["object"] = self._party(False)
        elif now.word and now.verb in CALLING and "object" in now.others and self._is_counted():  # 碰了老王一次小李两次
            self._close()
            again = replace(now.word, before={"AGAIN"})
            self._now = Clause(now.subject, now.verb, again, {"object": self._party(False)})
        else:
            party = self._party(True)
            if self._peek().has(*_AFTER_PEOPLE) and not self._peek().is_after_pause:  # 親の田中に
                self._place(party, "from", None)
                return True
            self._open(party)
            if "OF" in party.marks and self._peek().is_apart and not word.typed[0].isascii():
                self._close()  # 丽姐的
        return True

    def _is_counted(self) -> bool:
        is_counted = "MEASURE" in self._peek().after or self._peek(1).span.rule == "times"
        return is_counted and self._peek().has("WHO") and not self._peek(1).has(*CALLING, "SAID", "OF_TILES")

    def _is_late_subject(self) -> bool:
        """As in `tenpai: Ann` and 点炮的是老王. In 抢的是上家的杠 he is the object."""
        now, word = self._now, self._peek()
        if now.subject or not now.word or self._peek(-1) is not now.word or now.others:
            return False
        if self._describes(now.word, 0) and now.verb in ("LISTED", "UNLISTED", "DEALS_IN", "STAYS"):
            return True
        is_linked = not word.before.isdisjoint(("IS", "COLON")) or now.verb in ("PAYER_IS", "WINNER_IS")
        is_first = now.verb in ("LISTED", "UNLISTED") and not any(each.subject for each in self.found)
        is_owner = "OF" in word.after and self._peek(1).has("TILES", *CALLING)
        return (is_linked or is_first) and not is_owner and not self._is_predicate(1) and now.verb not in CALLING

    def _is_object(self) -> bool:
        now, word = self._now, self._peek()
        is_next = all(each.span.rule in ("times", "sum") or each.is_tiles for each in now.rest[-1:])
        is_next |= self._peek(-1) is now.word
        may_have_one = word.has("WHO", "PRONOUN") if now.verb in CALLING else now.verb in _WITH_OBJECTS
        if not (may_have_one and is_next) or "object" in now.others:
            return False
        if now.verb == "RON" and word.is_apart and now.rest and now.subject and "SUBJECT" not in now.subject.marks:
            return False  # Ben mangan ron Cho
        if "OF" in word.after:
            return not self._peek(1).has("FEEDS", *WINNING)
        is_unowned = now.verb in ("RON", "TAKES") and not any(each.subject for each in (now, *self.found))
        is_a_gift = now.verb in ("FEEDS", "ROBS") and self._peek(1).has("CALL")  # 点了小李杠
        return not is_unowned and (is_a_gift or not self._is_a_subject_here())

    def _open(self, party: Party) -> None:
        """In 两个是老王打的 the count is his."""
        now = self._now
        is_counted = "IS" in party.word.before and "MEASURE" not in party.word.before and self._scene.slang.fed
        counts = [now.rest.pop()] if is_counted and now.rest and now.rest[-1].span.rule == "times" else []
        if now.subject or now.verb or now.rest or now.others:
            self._close()
        self._now.subject, self._now.rest = party, counts

    def _place(self, party: Party, role: Role, marker: Uttered | None) -> None:
        """给老王 and 田中から go with the verb after them, if there is one, and `to Ann` with the verb before."""
        if (after := self._peek().first(tuple(_AFTER_PEOPLE))) and not self._peek().is_after_pause:
            role = _AFTER_PEOPLE[after]
            self._at += 1
        ahead = 0
        while (word := self._peek(ahead)) is not END and not word.is_after_pause and not word.has(*PEOPLE, *VERBS):
            ahead += 1
        is_latin = marker is not None and marker.typed[0].isascii()
        has_a_verb = word.has(*WINNING, *GIVING, *CALLING) and not word.is_after_pause and not is_latin
        now, last = self._now, self.found[-1] if self.found else None
        is_about_a_verb = now.verb in (*WINNING, *GIVING, *PAYING) or (now.verb in CALLING and after != "FROM_AFTER")
        has_a_verb |= role == "by" and not is_latin
        is_for_the_next = has_a_verb and not (role == "to" and now.verb in GIVING)
        is_alone = now == Clause(is_after_pause=True) and not has_a_verb  # 老王点炮，给小李
        verbs = GIVING + PAYING if role in ("to", "toward") else WINNING
        if role in now.others or (now.verb and (not is_about_a_verb or is_for_the_next)):
            self._close()
        elif last and is_alone and role not in last.others and last.verb in verbs:
            self._now = self.found.pop()
        self._now.others[role] = party

    # Other words

    def _take_word(self, word: Uttered) -> None:
        now, after = self._now, self._peek(1)
        if word.span.rule == "times" and now.subject and "EACH" in now.subject.marks and after.is_after_pause:
            word.span = word.span._replace(rule="sum")  # 每人两个
        is_to_come = "MODAL" in word.before and bool(word.has("SAID", "DRAWS") or word.span.tokens(*WINNING, *CALLING))
        is_a_list = after.span.tokens("SAID", "COUNTED") and not any(each.has(*GIVING, "HITS") for each in self._words)
        if word.has("HEDGE") or is_to_come:  # 差点自摸, 要自摸
            raise Unclear(not_understood(word.typed))
        if word.has("NOT", "NOT_AFTER"):
            self._deny(word)
        elif word.has("DISCARD_OF", "OBJECT") and not word.has(*VERBS):
            pass  # 打的牌, 把宝
        elif word.has("TO") and "CHATTER" in word.after and not now.subject and after.is_after_pause:
            pass  # 给记上
        elif word.has("TAKES") and self._peek(-1).span.tokens("TILES", "ONE") and after.has("TILES"):
            after.before.add("AND")  # 南风和白板
        elif word.has("TO") and ("by" in now.others or after.span.tokens("OWN_MELD")):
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
        elif word.has("TO_AFTER") and self._peek(-1).has("SAID") and is_a_list:
            pass  # タンヤオにドラ
        elif word.has("TO_AFTER") and now.subject and (now.word.has("SAID") if now.word else now.rest):  # 親マンに
            now.rest[:0], now.verb, now.word = [now.word] if now.word else [], None, None
            last = self.found[-1] if self.found else now
            if last.subject and last == Clause(last.subject, is_after_pause=last.is_after_pause):
                now.others["toward"], now.subject = now.subject, self.found.pop().subject
            else:
                self._close()
        elif verb := self._verb_of(word):
            self._take_verb(word, verb)
        elif (adverb := word.first(_ADVERBS)) and not word.has("SAID") and (not word.has("PLUS") or self._has_a_meld()):
            self._take_adverb(word, adverb)
        elif word.has("DOUBLES") and (now.rest or now.verb or self._may_double()):
            pass  # 三花翻倍 only says what the rules do
        else:
            self._take_value(word)

    def _may_double(self) -> bool:
        has_a_cause = any(each.has("EVENT", "NOBODY", "LISTED", "UNLISTED", "ENDING") for each in self._words)
        return has_a_cause or any(each.rest for each in self.found)

    def _has_a_meld(self) -> bool:
        return any(each.span.tokens("OWN_MELD") for each in self._words) or self._peek(1).span.values(str) == ["kong"]

    def _deny(self, word: Uttered) -> None:
        """没有 denies what follows it, or else what it follows."""
        last, after, now = self._peek(-1), self._peek(1), self._now
        if now.subject and not (now.verb or now.rest) and after.is_after_pause:
            if not (self.found and self.found[-1].verb in ("LISTED", "UNLISTED")):
                raise word.stray()
            now.notes.add("NOT")
            return
        if last.has("BOTH", "ALSO", "EVERYONE") and not last.is_after_pause:  # 一只龙都没有
            last = self._peek(-2)
        is_trailing = after.is_after_pause or "CHATTER" in after.before or (after.is_apart and not word.is_apart)
        if word.has("NOT") and not (is_trailing and word.has("NOT_AFTER")):
            denied = None if after.is_after_pause or "CHATTER" in after.before else after
        else:
            denied = None if word.is_after_pause else last
        if denied is last and now.subject and now.subject.word is last and now.subject.people == [THE_DEALER]:
            now.subject, now.rest = None, [last]  # 親じゃない
        told = [each for clause in (now, *self.found[-1:]) for each in (clause.word, *clause.rest)]
        if not denied or denied.is_denied or (denied is last and not any(each is last for each in told)):
            raise word.stray()
        denied.is_denied = True

    def _verb_of(self, word: Uttered) -> Terminal | None:
        now, rule = self._now, word.span.rule
        if rule in ("pays_or_wins", "wins_or_pays"):
            return "DEALS_IN" if rule == "pays_or_wins" else "RON"
        if rule in ("call", "winning_tile"):
            return next((kind for kind in (*CALLING, *WINNING) if word.span.tokens(kind)), "WINS")
        verb = "TSUMO" if now.subject and word.has("TSUMO") else word.first(VERBS)  # 摸和 alone is a draw
        is_next = now.subject is not None and not (now.verb or now.rest or now.others)
        if verb == "LISTED" and word.has("SAID", "COUNTED"):  # `riichi` is said of a player, or is one of the yaku
            return verb if is_next or self._is_a_heading(0) or (not now.subject and self._describes(word, 1)) else None
        if verb == "CALL" and word.has("SAID"):  # where a kong is a pattern too
            is_given = now.verb in ("FEEDS", "ROBS") or now.others.keys() & {"to", "by"}
            is_whose = self._is_person(1) and not self._peek(1).is_apart
            return verb if is_given or is_whose or (is_next and self._scene.pays_kongs) else None
        return verb

    def _take_verb(self, word: Uttered, verb: Terminal) -> None:
        now = self._now
        if verb == "CALL" and now.verb in ("FEEDS", "ROBS") and word.span.values(str)[0] != "pon":
            now.rest += [word] if word.span.rule == "call" else []  # 点了个杠 and 抢了他的杠 are one verb each
            now.verb = "FED" if now.verb == "FEEDS" else now.verb
            return
        if now.verb in CALLING and word.span.values(str, "CALL") == ["twelve"]:  # 碰了第四副
            now.verb = None
        if now.verb == "PAYS" and now.word and now.word.has("TO") and now.subject:
            raise now.word.stray()
        is_a_list = verb in CALLING and any(not (each.is_tiles or each.span.rule == "times") for each in now.rest)
        is_a_heading = (verb in ("PAYER_IS", "WINNER_IS") and self._is_person(1)) or self._is_a_heading(0)
        is_a_heading &= bool(now.rest) or (verb in ("PAYER_IS", "WINNER_IS", "LISTED") and bool(now.subject))
        if now.verb or is_a_list or is_a_heading or (now.rest and verb in ("LISTED", "UNLISTED", "STAYS", "COVERS")):
            counts = [now.rest.pop()] if verb in CALLING and self._counts_what_follows() else []
            self._close()
            self._now.rest = counts
        self._now.verb, self._now.word = verb, word
        self._now.notes.update(word.senses.keys() & _ADVERBS)

    def _counts_what_follows(self) -> bool:
        """The 两 does in 一个暗杠两个明杠, but not in 吃了两口碰了一口."""
        now = self._now
        if not now.rest or now.rest[-1].span.rule != "times":
            return False
        is_in_front = bool(now.word and "MEASURE" in now.word.before) or now.rest[0] is not now.rest[-1]
        return now.verb not in (*CALLING, *GIVING) or is_in_front or now.rest[-1].is_apart

    def _take_adverb(self, word: Uttered, adverb: Terminal) -> None:
        now = self._now
        if adverb == "ADDS" and now.verb == "OWN_MELD" and "LAYS" not in now.notes and not now.rest:
            pass  # 蛋上补了两张
        elif adverb in ("ADDS", "LAYS", "DRAWS", "EARLIER", "LAST_HAND", "OVER", "UNDER", "WANTS") and now.verb:
            self._close()
        if word.is_denied:  # 没摸到宝
            if self._peek(1).is_after_pause or self._peek(1).is_denied or adverb not in ("DRAWS", "LAYS"):
                raise word.stray()
            self._peek(1).is_denied = True
        else:
            self._now.notes.add(adverb)

    def _take_value(self, word: Uttered) -> None:
        now, last = self._now, self._peek(-1)
        if word.is_a_number and (self._peek(1).span.tokens(*CALLING) or "ADDS" in now.notes):  # two kongs, 添了俩
            word.span = word.span._replace(rule="times")
        lacks_its_number = word.has("UNIT") and not (word.is_apart or word.before) and last.span.tokens("NUMBER")
        if lacks_its_number or (word.is_denied and word.has("WHO") and word.senses["WHO"].value != THE_DEALER):
            raise word.stray()
        if last.is_denied and "AND" in word.before and not word.is_denied and word.has("BARE", "OF_TILES", "COUNTED"):
            raise word.stray()  # in `no ippatsu and dora` the denial may go on
        turned = self._scene.slang.turned.get(next(iter(word.span.values(str, "OF_TILES")), ""))
        before = word.before | (last.before if last.span.rule == "times" else set())
        if turned and ("DRAWS" in now.notes or "TURNS" in before):
            noun = word.span.tokens("OF_TILES")[0]
            parts = ((part, each._replace(value=turned) if each is noun else each) for part, each in word.span.parts)
            word.span = word.span._replace(parts=tuple(parts))
            now.notes.discard("DRAWS")
        is_part = word.span.rule == "times" and (self._peek(1).is_after_pause or not self._peek(1).has("OF_TILES"))
        is_part |= word.is_tiles and (now.verb == "OF_TILES" or not word.has("SAID"))
        if now.verb in (*CALLING, "LISTED", "UNLISTED", "COVERS", "STAYS", "FED", "OF_TILES") and not is_part:
            is_theirs = not word.is_apart or (now.word is not None and now.word.has("SAID"))
            subject = now.subject if is_theirs and now.verb in ("CALL", "LISTED") and self._scene.seating else None
            self._close()
            self._now.subject = subject
        self._now.rest.append(word)
        if self._now.subject and not self._now.verb and self._is_about_the_table(self._now.rest):
            self._now.verb = "OF_TILES"

    def _is_about_the_table(self, words: Sequence[Uttered]) -> bool:
        """Whoever buys a horse, or names the wild, has not won by that."""
        *counts, last = words
        names = last.span.values(str, "OF_TILES")[:1] if last.span.rule != "count" else []
        if not names or any(each.span.rule != "times" and not each.has("OF_TILES") for each in counts):
            return False
        is_shown = last.span.rule == "tile_word" and names != ["flowers"] and bool(self._scene.seating)
        return is_shown or names[0] in self._scene.slang.dealers
