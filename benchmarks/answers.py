"""How `scorer check` marks labelled answers: python -m benchmarks.answers FILE.jsonl...

Each line is {"line": "HAND => ANSWER", "verdict": "right" or "wrong"}. Disagreements are listed, since a label can err.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from scorer.api.study import Tutor


def main(*paths: str) -> None:
    tutor = Tutor("riichi")
    for path in paths:
        cases = [json.loads(line) for line in Path(path).read_text("utf-8").splitlines() if line.strip()]
        counts: Counter[str] = Counter()
        for case in cases:
            mark = tutor.check(case["line"]).mark
            if mark.verdict == case["verdict"]:
                counts["agree"] += 1
                continue
            counts[outcome := f"{case['verdict']} marked {mark.verdict}"] += 1
            step = mark.wrong_step and f"{mark.wrong_step.kind} `{mark.wrong_step.text}`: {mark.wrong_step.why}"
            print(f"{outcome}: {case['line']}\n    {mark.fault or step or case.get('why', '')}")
        print(f"{path}: {len(cases)} answers:", ", ".join(f"{count} {what}" for what, count in counts.most_common()))


if __name__ == "__main__":
    main(*sys.argv[1:])
