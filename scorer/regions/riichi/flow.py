"""A game of riichi: sticks, honba, draws, and when it ends."""

from collections.abc import Iterable, Sequence

from scorer.amounts import Amount
from scorer.errors import HandError
from scorer.hand import DEALER, Facts
from scorer.notation.values import SEATS, or_word
from scorer.notation.words import FIRST_TURN_WINS, Word
from scorer.regions.riichi import results
from scorer.regions.riichi.points import MANGAN, STICK, shares
from scorer.rules.declarations import Transfer
from scorer.rules.flow import Claim, Flow, NoWin, State, Step
from scorer.rules.refusals import conflict, not_both
from scorer.text.display import seat_name
from scorer.text.language import later, listed, tr

_NEED_FOUR_PLAYERS = ("four-winds", "four-riichi", "triple-ron")


def _declared(claims: Sequence[Claim]) -> set[int]:
    named = {seat for claim in claims for seat in claim.facts.get("declared", ())}
    return named | {claim.seat for claim in claims if "riichi" in claim.facts}


class RiichiFlow(Flow):
    WORDS = (
        Word("riichi", later("who put down a riichi stick in this hand"), "立直 リーチ", SEATS, fact="declared"),
        Word("tenpai", later("who was ready at a draw"), "听牌 聴牌 テンパイ", or_word(SEATS, "none", ())),
    )
    SUPPLIED = Flow.SUPPLIED | {"honba", "sticks"}
    GAME_OPTIONS = Flow.GAME_OPTIONS.union(
        ["winners", "multi-ron-bonus", "abortive-draws", "nagashi", "busting", "extension", "dealer-stop"],
        ["length", "return", "target", "uma", "ties", "leftover-sticks", "round-results", "chombo"],
    )
    NO_WIN_FACTS = frozenset(["declared", "tenpai", "chombo"])
    SEVERAL_WINNERS = True
    ABORTS = ("nine-terminals", "four-winds", "four-riichi", "four-kongs", "triple-ron")
    EXAMPLES = (
        ("{0} 3han 40fu from:{1}", later("a win on a discard")),
        ("{0} mangan tsumo riichi:{0},{1}", later("a self-draw, and who declared riichi")),
        ("also {2} 2han 30fu from:{1}", later("another winner on the same discard")),
        ("draw tenpai:{0},{1}", later("nobody won")),
        ("abort nine-terminals", later("an abortive draw")),
        ("nagashi {0} tenpai:{1}", later("nagashi mangan")),
        ("chombo {0}", later("a foul: the hand is replayed")),
    )

    def examples(self) -> Sequence[tuple[str, str]]:
        allowed = {"abort": self.options["abortive-draws"], "nagashi": self.options["nagashi"]}
        return [example for example in self.EXAMPLES if allowed.get(example[0].split()[0], True)]

    def _standing_claims(self, claims: Sequence[Claim]) -> Sequence[Claim]:
        if len(claims) <= self.options["winners"]:
            return claims
        return claims[:1] if self.options["winners"] == 1 else ()

    def supplied(self, state: State, claims: Sequence[Claim]) -> list[Facts]:
        if any("tenpai" in claim.facts for claim in claims):
            raise conflict(tr("`tenpai:` belongs on a `draw` line."))
        declared = _declared(claims)
        for claim in claims:
            if claim.seat in declared and claim.facts.get("first-turn"):
                raise not_both(min(FIRST_TURN_WINS.intersection(claim.facts)), "riichi:")
        sharing = self._standing_claims(claims)[1:] if self.options["multi-ron-bonus"] == "each" else ()
        sticks = {claim.seat: int(claim.seat in declared) for claim in sharing}
        sticks[claims[0].seat] = state.sticks + len(declared) - sum(sticks.values())
        return [
            ((("honba", state.honba), ("sticks", sticks[claim.seat])) if claim.seat in sticks else ())
            + ((("riichi", True),) if claim.seat in declared else ())
            for claim in claims
        ]

    def won(self, state: State, claims: Sequence[Claim], paid: Sequence[list[Transfer]]) -> Step:
        standing = self._standing_claims(claims)
        if not standing:
            note = tr("Three winners on one discard make an abortive draw.")
            return self._drawn(state, _declared(claims), [], stays=True, aborted=True)._replace(notes=(note,))
        transfers = self._deposits(state, _declared(claims)) + [each for own in paid[: len(standing)] for each in own]
        stays = any(claim.seat == DEALER for claim in standing)
        after = state.after(transfers)._replace(sticks=0, honba=state.honba + 1 if stays else 0)
        bumped = tr("Head bump: only {seat}, first after the discarder, wins.", seat=seat_name(claims[0].seat))
        return Step(self._next(after, stays), transfers, len(standing), (bumped,) if standing != claims else ())

    def not_won(self, state: State, ending: NoWin) -> Step:
        declared = set(ending.facts.get("declared", ()))
        if ending.melds:
            raise conflict(tr("Kongs are not paid under these rules."))
        if ending.kind in ("abort", "chombo") and "tenpai" in ending.facts:
            raise conflict(tr("`tenpai:` belongs on a `draw` line."))
        if ending.kind == "chombo":
            self._deposits(state, declared)  # the sticks go back, but each had to be there
            return self._chombo(state, ending.seats[0], ending.facts.get("chombo", self.options["chombo"]))
        if ending.kind == "abort":
            self._check_abort(ending.reason)
            everyone = range(self.players) if ending.reason == "four-riichi" else declared
            return self._drawn(state, set(everyone), [], stays=True, aborted=True)
        tenpai = declared | set(ending.facts.get("tenpai", ()))
        if ending.kind == "draw":
            return self._drawn(state, declared, self._tenpai_payments(sorted(tenpai)), DEALER in tenpai)
        if not self.options["nagashi"]:
            raise self.not_played("nagashi")
        paid = [share for seat in ending.seats for share in shares(MANGAN, seat, None, self.players, "nagashi")]
        return self._drawn(state, declared, paid, DEALER in tenpai)

    def _check_abort(self, reason: str) -> None:
        if reason not in self.ABORTS:
            raise HandError("unknown-word", tr("An abort is one of: {kinds}.", kinds=listed(self.ABORTS)))
        if not self.options["abortive-draws"]:
            raise self.not_played("abort")
        needs_a_fourth = self.players < 4 and reason in _NEED_FOUR_PLAYERS
        if needs_a_fourth or (reason == "triple-ron" and self.options["winners"] != 2):
            raise self.not_played(f"abort {reason}")

    def _deposits(self, state: State, declared: Iterable[int]) -> list[Transfer]:
        for seat in declared:
            if self.options["busting"] and state.scores[state.player(seat)] < STICK:
                raise conflict(tr("{seat} has less than 1,000 points, so cannot declare riichi.", seat=seat_name(seat)))
        return [Transfer(seat, None, STICK, "sticks") for seat in sorted(declared)]

    def _tenpai_payments(self, ready: list[int]) -> list[Transfer]:
        others = [seat for seat in range(self.players) if seat not in ready]
        if not ready or not others:
            return []
        count = max(len(ready), len(others))
        each = STICK * (self.players - 1) // count
        return [Transfer(others[n % len(others)], ready[n % len(ready)], each, "tenpai") for n in range(count)]

    def _drawn(
        self, state: State, declared: set[int], paid: list[Transfer], stays: bool, aborted: bool = False
    ) -> Step:
        transfers = self._deposits(state, declared) + paid
        after = state.after(transfers)._replace(sticks=state.sticks + len(declared), honba=state.honba + 1)
        return Step(self._next(after, stays, aborted), transfers)

    def _chombo(self, state: State, seat: int, penalty: int | None) -> Step:
        if penalty is None:
            owed = shares(MANGAN, seat, None, self.players)
            transfers = [Transfer(seat, share.payer, share.amount, "chombo") for share in owed]
            return Step(self._unless_bust(state.after(transfers)), transfers)
        penalties = [each + penalty * (player == state.player(seat)) for player, each in enumerate(state.penalties)]
        note = tr("{seat} loses {amount:,} from the final result.", seat=seat_name(seat), amount=penalty)
        return Step(state._replace(penalties=tuple(penalties)), [], notes=(note,))

    def _unless_bust(self, state: State) -> State:
        return state._replace(finished=True) if self.options["busting"] and min(state.scores) < 0 else state

    def _next(self, state: State, stays: bool, aborted: bool = False) -> State:
        last = self.players * (1 if self.options["length"] == "east" else 2) - 1
        target = self.options["target"]
        if state.passes < last or aborted:
            over = False
        elif stays:
            leads = self.places(state)[state.dealer] == 0 and state.scores[state.dealer] >= target
            over = self.options["dealer-stop"] and leads
        else:
            over = not self.options["extension"] or max(state.scores) >= target or state.passes == last + self.players
        return self._unless_bust(state.next_deal(stays)._replace(finished=over))

    def adjusted(self, state: State, by_seat: Sequence[Amount]) -> State:
        return self._unless_bust(state.changed_by(by_seat))

    def places(self, state: State) -> list[int]:
        if state.places:
            return list(state.places)
        shared = super().places(state)
        if self.options["ties"] == "shared":
            return shared
        return [place + state.scores[:player].count(state.scores[player]) for player, place in enumerate(shared)]

    def closed(self, state: State) -> State:
        if self.options["leftover-sticks"] == "nobody":
            return state
        return results.with_sticks_to_first(state, self.places(state))

    def caveat(self, state: State) -> str:
        return "" if state.finished else tr("The game is not over, so it counts without uma. Add `end` to close it.")

    def results(self, state: State) -> list[Amount]:
        return results.results(state, self.places(state), self.options)
