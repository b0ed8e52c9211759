"""`check --against` for 300 students, beside another command: python -m benchmarks.classroom [OTHER_SCORER]"""

import subprocess
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from scorer.api.study import Tutor

STUDENTS, PROBLEMS = 300, 20
USUAL_MISSES = ("1000", "2000", "2600", "3900", "5200", "8000", "2han 30fu 2000", "500/1000", "1300/2600", "")


def write_class(folder: Path) -> None:
    """Three answers in four are right. One student in three copies the problems out."""
    rng, problems = Random(1), [each.problem for each in Tutor("riichi").drill(PROBLEMS, 1).exercises]
    (folder / "sheet.txt").write_text("".join(f"{p.outcome.label}. {p.outcome.input} =>\n" for p in problems), "utf-8")
    (folder / "class").mkdir()
    for student in range(STUDENTS):
        lines = []
        for problem in problems:
            right = rng.choice([problem.solution, problem.solution.split()[-1]])
            copy = "" if student % 3 else f"{problem.outcome.input} => "
            lines.append(
                f"{problem.outcome.label}. {copy}{right if rng.random() < 0.75 else rng.choice(USUAL_MISSES)}\n"
            )
        (folder / "class" / f"{student}.txt").write_text("".join(lines), "utf-8")


def seconds(command: list[str], folder: str) -> float:
    start = time.perf_counter()
    done = subprocess.run(
        [*command, "check", "--against", "sheet.txt", "class"], cwd=folder, capture_output=True, text=True
    )
    if f"Students: {STUDENTS}" not in done.stdout:
        sys.exit(f"{command[0]} did not mark the class: {done.stderr}")
    return time.perf_counter() - start


def main(other: str = "") -> None:
    with TemporaryDirectory() as folder:
        write_class(Path(folder))
        ours = seconds([sys.executable, "-m", "scorer"], folder)
        print(f"{STUDENTS} students, {PROBLEMS} problems: {ours:.2f} s")
        if other:
            theirs = seconds([other], folder)
            print(f"{other}: {theirs:.2f} s; ratio {ours / theirs:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
