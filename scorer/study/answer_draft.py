"""The phrases of an answer, sorted by subject, before each number has found its place."""

from collections.abc import Sequence
from decimal import Decimal

from scorer.inputs.speech.folding import folded
from scorer.inputs.speech.lattice import Token
from scorer.inputs.speech.phrases import Phrase
from scorer.model.amounts import Amount, tidy
from scorer.model.hand import SEAT_LETTERS
from scorer.study.answer_words import MOST_SMALL, AnswerLattice
from scorer.study.answers import Answer, Named
from scorer.study.figures import Figure

_LINKS = ("FILLER", "COLON", "PLUS", "ROUNDS", "TOTAL", "CAP")


def _amount(text: str) -> Amount:
    return tidy(Decimal(text))


def _are_han_and_fu(less: Amount, more: Amount) -> bool:
    """`4/20`. Of two shares in hundreds, as in `10/20`, one is at most twice the other."""
    return 20 <= more < MOST_SMALL and not more % 5 and more > 2 * less


class Draft:
    def __init__(self, phrases: Sequence[Phrase], lattice: AnswerLattice) -> None:
        self.lattice, self.lexicon, self.rules = lattice, lattice.lexicon, lattice.lexicon.rules
        self.sure = Answer()  # what every reading says
        self.names: list[Token] = []
        self.figures: list[Figure] = []
        self.values: list[str] = []  # words such as `mangan`
        self._links = [token for phrase in phrases for token in phrase.tokens(*_LINKS)]
        self._is_itemised = any(phrase.tokens("worth") for phrase in phrases)
        self.says_points = any(phrase.tokens("POINT") for phrase in phrases)
        self.is_sound = True
        results = (each for each in phrases if each.rule in ("said", "split", "refusal"))
        self.last_result = max((each.parts[0][1].start for each in results), default=0)  # other than a number
        for phrase in phrases:
            if phrase.rule != "filler":
                getattr(self, f"_{phrase.rule}")(phrase)

    def _add(self, number: Token, unit: str = "", role: str = "", owner: int | None = None) -> None:
        is_a_sum = (number.start, number.end) in self.lattice.sums
        self.figures.append(Figure(_amount(number.value), unit, number.start, number.end, is_a_sum, role, owner))

    def _named(self, phrase: Phrase) -> None:
        (name,) = phrase.tokens("NAME")
        last = self.names[-1] if self.names else None
        between = self.lattice.typed[last.end : name.start] if last else " "
        drawn = last and self.rules.slang.on_self_draw.get(last.value.removeprefix("as:"))
        if drawn and not between and name.value.startswith(("tsumo", "self-drawn")):  # 门清自摸 is one fan
            self.names[-1] = name._replace(value=f"as:{drawn}")
        elif not (last and self._is_a_gloss(last, name)):
            self.names.append(name)
        if wait := self.rules.teaching.wait_names.get(folded(self.lattice.typed[name.start : name.end])):
            self.sure.waits.add(wait)
        self.sure.circumstances.update(each.value for each in phrase.tokens("OPENNESS"))
        for role, token in phrase.parts:
            if token.kind in ("SMALL", "TWICE"):
                unit = "".join(each.value for each in phrase.tokens("WORTH")) if role == "worth" else ""
                self._add(token._replace(value=token.value or "2"), unit, role, len(self.names) - 1)

    def _is_a_gloss(self, first: Token, second: Token) -> bool:
        """As in `tanyao (all simples)`."""
        typed = self.lattice.typed
        is_respelt = typed[first.start : first.end].lower() != typed[second.start : second.end].lower()
        is_one = "(" in typed[first.end : second.start] or not self.repeats(first)
        return first.value == second.value and is_respelt and is_one

    def repeats(self, name: Token) -> bool:
        id = name.value.rpartition(":")[2].partition("*")[0]
        pattern = self.rules.patterns.get(id)
        return "|" in id or id in self.rules.scoring.BONUS or bool(pattern and pattern.most > 1)

    def _absent(self, phrase: Phrase) -> None:
        (name,) = phrase.tokens("NAME")
        longer = self.lattice.at(phrase.parts[0][1].start).get("NAME", ())
        self.is_sound &= all(each.end != phrase.parts[-1][1].end for each in longer)  # 无花 is a pattern itself
        for key, _, ids in (word.partition(":") for word in name.value.split()):
            if key == "as":
                self.sure.named.append(Named(tuple(ids.partition("*")[0].split("|")), times=0))
            else:
                self.is_sound &= key in ("tsumo", "self-drawn")
                self.sure.circumstances.add("ron")

    def _said(self, phrase: Phrase) -> None:
        for word in phrase.parts[0][1].value.split():
            self.take_word(word, self.sure, self.values)

    def take_word(self, word: str, answer: Answer, values: list[str]) -> None:
        if self.rules.vocabulary.say(word)[0].word.role == "value":
            values.append(word)
        else:
            answer.circumstances.add(word)

    def _winner(self, phrase: Phrase) -> None:
        who = phrase.parts[0][1]
        for last in self.names[-1:]:  # in `round wind east`, East is not the winner
            is_next = self.lattice.after_gap(last.end)[0] == who.start
            self.is_sound &= not (is_next and "wind" in last.value and "NAME" in self.lattice.at(who.start))
        self.sure.circumstances.add(seat_word(who.value))

    def _stated(self, phrase: Phrase) -> None:
        (number,), (unit,) = phrase.tokens("NUMBER", "SMALL"), phrase.tokens("UNIT")
        if unit.start < number.start and self.figures and not phrase.tokens("COLON"):
            last = self.figures[-1]  # `8 fan 32` is not 8 points and 32 fan
            self.is_sound &= bool(last.unit or self.lattice.typed[last.end : unit.start].strip())
        self._add(number, unit.value)

    def _extra(self, phrase: Phrase) -> None:
        word, number, unit = phrase.tokens("EXTRA", "SMALL", "WORTH")
        if self._is_itemised:
            self.sure.extras.append((word.value, _amount(number.value)))
        else:  # 莊家4台 is the whole hand's
            self._add(number, unit.value)

    def _factor(self, phrase: Phrase) -> None:
        self.sure.factors.append(_amount(phrase.parts[0][1].value))

    def _fu_part(self, phrase: Phrase) -> None:
        numbers = [_amount(each.value) for each in phrase.tokens("PART", "BASE")]
        (part,) = phrase.tokens("FU_FOR", "FU_BASE")
        self.is_sound &= all(each.value == "fu" for each in phrase.tokens("UNIT"))
        self.is_sound &= bool(numbers) or part.value.endswith(("wait", "ron"))  # 宝牌三暗刻 has no part
        self.sure.fu_parts.append((part.value, numbers[0] if numbers else None))

    def _amount(self, phrase: Phrase) -> None:
        self._add(phrase.tokens("NUMBER")[0])

    def _split(self, phrase: Phrase) -> None:
        shares = [_amount(each) for token in phrase.tokens("NUMBER", "SPLIT") for each in token.value.split("/")]
        if "fu" in self.lexicon.units and len(shares) == 2 and _are_han_and_fu(*sorted(shares)):
            start, end = phrase.parts[0][1].start, phrase.parts[-1][1].end
            for number, unit in zip(sorted(shares), (self.lexicon.unit, "fu"), strict=True):
                self.figures.append(Figure(number, unit, start, end, False, "", None))
            return
        in_hundreds = max(shares) < MOST_SMALL and self.rules.vocabulary.knows("points:")  # 13-26
        self.sure.splits.append([each * 100 for each in shares] if in_hundreds else shares)

    def _share(self, phrase: Phrase) -> None:
        (number,), payers = phrase.tokens("NUMBER"), [each.value for each in phrase.tokens("payer")]
        # In `dealer 12000` and `親 4000オール` it is the winner who is named.
        is_unsure = bool(phrase.tokens("WHO")) and not phrase.tokens("PAYS", "FROM")
        for payer in payers or [""]:
            self._add(number, payer, "each" if phrase.tokens("ALL", "EACH") else "share")
            self.figures[-1] = self.figures[-1]._replace(may_be_winners=is_unsure)

    def _basic(self, phrase: Phrase) -> None:
        self.sure.working.append(_amount(phrase.tokens("NUMBER")[0].value))

    def _refusal(self, phrase: Phrase) -> None:
        self.sure.refusals.add(phrase.parts[0][1].value or "below-minimum")

    def has_link(self, kind: str, start: int, end: int | None = None) -> bool:
        places = (each.start for each in self._links if start <= each.start < (end or len(self.lattice.typed)))
        return any(kind in self.lattice.at(place) for place in places)


def seat_word(who: str) -> str:
    return f"seat:{SEAT_LETTERS[int(who[-1])]}" if who.startswith("seat") else who
