"""Sixteen tables of four phones, all polling and saving at once: python -m benchmarks.tables_at_once

Each table saves a line every half second or so, which is hundreds of times the pace of play.
"""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from statistics import median, quantiles
from threading import Event
from urllib.parse import urlencode

from tests.web.support import Server

TABLES, PHONES, LINES = 16, 4, 32
FORM = {"Content-Type": "application/x-www-form-urlencoded"}


def ask(connection, path, form=None):
    connection.request("POST" if form else "GET", path, form and urlencode(form), FORM)
    answer = connection.getresponse()
    return answer.status, answer.read().decode()


def watch(port, name, is_over):
    """As the page does: ask each second, and fetch the table when it has changed."""
    connection, seen = HTTPConnection("127.0.0.1", port), None
    while not is_over.wait(1):
        if (version := ask(connection, f"/game/version?file={name}")[1]) != seen:
            seen = version
            ask(connection, f"/game?file={name}")


def play(port, name):
    connection, chance, saved, times = HTTPConnection("127.0.0.1", port), Random(name), [], []
    for number in range(LINES):
        time.sleep(chance.random())
        winner, loser = chance.sample("ABCD", 2)
        form = {
            "say": f"{winner} 1han 30fu from:{loser} # {number}"
            if number % 8 == 0
            else f"draw tenpai:A,B,C,D # {number}"
        }
        form["version"] = ask(connection, f"/game/version?file={name}")[1]
        ask(connection, f"/game/preview?file={name}", form)
        start = time.perf_counter()
        status, _ = ask(connection, f"/game/save?file={name}", form)
        times.append(time.perf_counter() - start)
        saved += [form["say"]] * (status == 303)
    return saved, times


def main():
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(TABLES * (PHONES + 1)) as pool:
        paths = [Path(folder, f"{number}.txt") for number in range(TABLES)]
        for path in paths:
            path.write_text("game rules:tenhou\nplayers A B C D\n")
        server, is_over = Server(folder), Event()
        try:
            alone = Path(folder, "alone.txt")
            alone.write_text(paths[0].read_text())
            _, quiet = play(server.port, alone.name)
            watching = [pool.submit(watch, server.port, path.name, is_over) for path in paths * PHONES]
            played = list(pool.map(lambda path: play(server.port, path.name), paths))
            is_over.set()
            for each in watching:
                each.result()
        finally:
            is_over.set()
            server.stop()
        kept = [path.read_text().splitlines()[2:] == saved for path, (saved, _) in zip(paths, played, strict=True)]
    times = [each for _, own in played for each in own]
    slow = quantiles(times, n=20)[-1]
    confirmed, ratio = sum(len(saved) for saved, _ in played), slow / median(quiet)
    print(f"{confirmed} of {len(times)} saves confirmed; {sum(kept)} of {TABLES} files hold just those")
    print(f"Median {median(times) * 1000:.0f} ms. 95% under {slow * 1000:.0f} ms: {ratio:.1f} of a lone table's median")


if __name__ == "__main__":
    main()
