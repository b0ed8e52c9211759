"""What riichi adds to the replay of a hand: the declaration, the wall's end and liability."""

from collections.abc import Iterable

from scorer.inputs.logs.play import Play, out_of_turn
from scorer.inputs.logs.records import Recorded, Start
from scorer.model.tiles import DRAGONS, WINDS

TENHOU = {4: "tenhou", 3: "sanma"}  # the presets, by the number of players
MAHJONG_SOUL = {4: "majsoul", 3: "majsoul-sanma"}


class RiichiPlay(Play):
    def __init__(self, start: Start, deals: Iterable[Iterable[int]]) -> None:
        super().__init__(start, deals)
        self.is_interrupted = False
        self.riichi: dict[int, int] = {}  # by player, how many discards came before the declaring one
        self._double: set[int] = set()
        self._unbroken: set[int] = set()  # nobody has called since their riichi

    @property
    def is_wall_empty(self) -> bool:
        return sum(self.draws) >= (70 if self.players == 4 else 55)

    def declare(self, player: int) -> None:
        """Comes before the declaring discard."""
        if player != self.mover or self.move not in ("draw", "replacement") or player in self.riichi:
            raise out_of_turn()
        self.riichi[player] = len(self.discards[player])
        self._unbroken.add(player)
        if not (self.is_interrupted or self.discards[player]):
            self._double.add(player)

    def sticks(self, is_claimed: bool) -> list[int]:
        """Who has paid. A declaring discard that is claimed for a win costs no stick."""
        is_last = self.move == "discard" and is_claimed
        return sorted(
            player
            for player, before in self.riichi.items()
            if len(self.discards[player]) - (is_last and player == self.mover) > before
        )

    def win(self, winner: int, loser: int, recorded: Recorded, liable: int | None = None) -> None:
        super().win(winner, loser, recorded, liable)
        self.deal.declared = self.sticks(is_claimed=True)

    def interrupt(self) -> None:
        self.is_interrupted = True
        self._unbroken.clear()

    def liable_for(self, winner: int) -> int | None:
        for honours in (DRAGONS, WINDS):
            melds = [meld for meld in self.melds[winner] if honours >> meld.tiles[0] & 1]
            if len(melds) == honours.bit_count():
                return melds[-1].feeder
        return None

    def words(self, winner: int) -> Iterable[str]:
        if winner in self.riichi:
            yield "double-riichi" if winner in self._double else "riichi"
            if winner in self._unbroken and len(self.discards[winner]) == self.riichi[winner] + 1:
                yield "ippatsu"
        yield from super().words(winner)
        if self.move == "concealed-kong":
            yield "chankan:concealed"
        if self.move in ("draw", "discard") and self.is_wall_empty:
            yield "haitei" if self.move == "draw" else "houtei"
        if self.move in ("draw", "discard") and not (self.is_interrupted or self.discards[winner]):
            yield "renhou" if self.move == "discard" else "tenhou" if winner == self.deal.start.dealer else "chiihou"
        if self.norths[winner]:
            yield f"kita:{self.norths[winner]}"
