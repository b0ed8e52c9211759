from itertools import islice
from typing import get_args

from scorer.model.errors import Code
from tests.fuzz import Fuzzer
from tests.support import sample_size


def test_every_input_gives_a_result_or_a_refusal():
    endings = {attempt(rules, text) for attempt, rules, text in islice(Fuzzer(seed=1).inputs(), sample_size(4000))}
    # Reaching nearly every ending shows that the inputs get past the parser.
    assert endings >= {"scored", "game replayed", "game refused"}
    assert len({*get_args(Code)} - endings) <= 2
