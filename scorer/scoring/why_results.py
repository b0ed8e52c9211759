"""What the library returns for `why`. The fields are the keys of the JSON, which are public: change none."""

from dataclasses import dataclass
from typing import Literal

from scorer.model.results import Record, Sourced
from scorer.scoring.why import Verdict
from scorer.text.language import local_name


@dataclass(frozen=True, kw_only=True)
class Why(Sourced):
    ok: Literal[True]
    input: str
    rules: str
    pattern: str
    name: str
    holds: bool
    reasons: tuple[str, ...]  # empty if it holds

    def to_dict(self) -> Record:
        return {
            key: list(value) if key == "reasons" else value for key, value in vars(self).items() if key != "_source"
        }


def why_of(verdict: Verdict, text: str, rules: str) -> Why:
    pattern, holds, reasons, _, _ = verdict
    why = Why(
        ok=True,
        input=text,
        rules=rules,
        pattern=pattern.id,
        name=local_name(pattern.names),
        holds=holds,
        reasons=tuple(reasons),
    )
    vars(why)["_source"] = verdict
    return why
