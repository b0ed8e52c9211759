"""How often `scorer check` names a slip that was planted: python -m benchmarks.slips [HANDS] [SEED]"""

import sys
from collections import Counter

from tabulate import tabulate

from tests.oracles.planting import PLANTERS
from tests.oracles.trials import FORMS, trials

COLUMNS = ("named", "first", "another too", "another instead", "none")


def main(hands: int = 1000, seed: int = 1) -> None:
    counts = Counter(
        (form, row, column)
        for slip, form, columns in trials(hands, seed)
        for row in (slip, "all")
        for column in ("hands", *columns)
    )
    for form in FORMS:
        rows = [
            [row, total, *(f"{counts[form, row, column] / total:.1%}" for column in COLUMNS)]
            for row in [*dict.fromkeys(slip for slip, _, _ in PLANTERS), "all"]
            if (total := counts[form, row, "hands"])
        ]
        print(tabulate(rows, [form, "hands", *COLUMNS], colalign=["left", *["right"] * 6]), end="\n\n")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
