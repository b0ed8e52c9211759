"""Totals over several games, and who pays whom."""

from collections.abc import Iterable, Sequence

from scorer.game.names import likely_slips
from scorer.game.settle import fewest_transfers
from scorer.game.table import Game
from scorer.model.amounts import Amount, for_json, shown, signed, tidy, to_cents
from scorer.model.records import Record
from scorer.notation.values import player_key
from scorer.report.document import Block, Table, Text
from scorer.text.language import tr

POT = "table"  # no player may have this name


class Totals:
    def __init__(self, games: Iterable[tuple[str, Game]], rate: Amount | None) -> None:
        spellings: dict[str, str] = {}
        self.totals: dict[str, Amount] = {}
        self.notes = []
        rules, tables = set[str](), set[frozenset[str]]()
        for path, game in games:
            rules.add(game.rules.name)
            tables.add(frozenset(map(player_key, game.players)))
            for name, result in zip(game.players, game.flow.results(game.state), strict=True):
                name = spellings.setdefault(player_key(name), name)
                self.totals[name] = tidy(self.totals.get(name, 0) + result)
            if caveat := game.flow.caveat(game.state):
                self.notes.append(f"{path}: {caveat}")
        if len(rules) > 1:
            self.notes.append(tr("The games have different rules. Their results are added as they are."))
        for name, others in likely_slips(self.totals).items():
            self.notes += [
                tr("{one} and {other} are counted as two players.", one=name, other=other)
                for other in others
                if name < other and not any({player_key(name), player_key(other)} <= table for table in tables)
            ]
        self.has_rate = rate is not None
        self.amounts = {name: total if rate is None else to_cents(total * rate) for name, total in self.totals.items()}
        self.pot = tidy(-sum(self.amounts.values()))
        self.transfers, exact = fewest_transfers({**self.amounts, POT: self.pot})
        if self.pot:
            self.notes.append(tr("The pot is what the totals leave over: sticks on the table, penalties or rounding."))
        if not exact:
            self.notes.append(tr("With this many players, a shorter list of transfers may exist."))

    def record(self) -> Record:
        return {
            "ok": True,
            "totals": {name: for_json(total) for name, total in self.totals.items()},
            "amounts": {name: for_json(amount) for name, amount in self.amounts.items()},
            "pot": for_json(self.pot),
            "transfers": [dict(zip(("from", "to", "amount"), row, strict=True)) for row in self.rows()[1:]],
            "notes": self.notes,
        }

    def rows(self) -> list[Sequence[object]]:
        return [("from", "to", "amount"), *((payer, payee, for_json(each)) for payer, payee, each in self.transfers)]

    def blocks(self) -> list[Block]:
        ranked = sorted(self.totals, key=lambda name: -self.totals[name])
        totals = [[name, signed(self.totals[name]), signed(self.amounts[name]) * self.has_rate] for name in ranked]
        if self.pot:
            totals.append([tr("Pot"), "", signed(self.pot)] if self.has_rate else [tr("Pot"), signed(self.pot), ""])
        names = {**{name: name for name in self.totals}, POT: tr("Pot")}
        transfers = [[names[payer], names[payee], shown(amount)] for payer, payee, amount in self.transfers]
        return [
            Table([tr("Player"), tr("Total"), tr("Money")], totals, "lrr"),
            Table([tr("Who"), tr("Pays"), tr("Amount")], transfers, "llr"),
            Text(self.notes if transfers else [tr("Nobody owes anything."), *self.notes], "quiet"),
        ]
