"""The options on the `game` line of a log's game, beyond those that the log names."""

from dataclasses import replace
from itertools import chain, product

from scorer.inputs.logs.records import STICK, Log
from scorer.rules.ruleset import RuleSet
from scorer.scoring.settings import read_options

Options = dict[str, str]

# Each lets a game go on where the usual rules end it. A log that names no rules, or a private room, may need some.
_LONGER: tuple[Options, ...] = ({"busting": "off"}, {"dealer-stop": "off"}, {"length": "hanchan"}, {"target": "999000"})
LONGER_GAMES = (*_LONGER, {name: value for each in _LONGER for name, value in each.items()})
_USUAL_UMA = ("20,10", "15,5", "10,5", "30,10", "30,15", "20,5", "30,20", "0,0")


def start_options(log: Log, rules: RuleSet) -> Options:
    first = log.deals[0].start
    if first.scores is None:
        return {}
    start = (sum(first.scores) + STICK * first.sticks) // first.players
    if start == rules.options["start"]:
        return {}
    return {"start": str(start)} | ({"return": str(start)} if start > int(str(rules.options["return"])) else {})


def result_options(log: Log, rules: RuleSet) -> Options:
    """No log names its uma. These are the usual settings that lead from its final scores to its results, if any do."""
    if not (log.scores and log.results):
        return {}
    is_rounded = all(result % 1 == 0 for result in log.results) and any(score % 1000 for score in log.scores)
    known = {"round-results": "on"} if is_rounded else {}
    start = int(str(rules.options["start"]))
    others = (
        {"return": str(start + more), "uma": uma, **ties}
        for ties, more, uma in product(({}, {"ties": "shared"}), (5000, 0), _USUAL_UMA)
    )
    return known | next((each for each in chain([{}], others) if _gives_the_results(log, rules, known | each)), {})


def _gives_the_results(log: Log, rules: RuleSet, options: Options) -> bool:
    flow = with_options(rules, options).flow
    return tuple(flow.results(replace(flow.start(), scores=log.scores, finished=True))) == log.results


def with_options(rules: RuleSet, options: Options) -> RuleSet:
    return rules.variant(read_options(rules, options))
