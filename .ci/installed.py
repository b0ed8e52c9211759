"""Use an installed scorer from outside its checkout: serve the page, and make each call of the library."""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import scorer

assert "site-packages" in scorer.__file__
folder = Path(tempfile.mkdtemp(dir="."))

game = scorer.new_game(folder / "friday.txt", ["Ann", "Ben", "Cho", "Dev"], rules="harbin")
game.add("Ben as:jia tsumo")
game.insert(3, "Cho as:plain tsumo")
game.rename("Ben", "Bo")
game.add("end")
assert scorer.standings([folder])[0].to_row()["player"] == "Bo"
assert scorer.settle([folder], rate=2).due["Bo"] == 20
assert scorer.Scorer().check("3han 40fu => 5100").verdict == "wrong"
assert scorer.Scorer().shanten("123456789m1111p") == 1

# The dealer throws a 5s, and the next player wins on it.
hands = [[11, 19, 21, 29, 31, 39, 42, 43, 44, 45, 46, 47, 12], [12, 13, 14, 22, 23, 24, 26, 27, 28, 33, 34, 38, 38]]
hands += [[11, 15, 16, 17, 18, 19, 21, 25, 29, 31, 32, 42, 43], [13, 14, 16, 17, 19, 22, 23, 36, 37, 39, 45, 46, 47]]
deal = [[0, 0, 0], [25000] * 4, [41], [], hands[0], [35], [60], hands[1], [], [], hands[2], [], [], hands[3], [], []]
log = {"name": [*"ABCD"], "rule": {"disp": "般南喰"}, "log": [[*deal, ["和了", [-2000, 2000, 0, 0], [1, 0]]]]}
Path("log.json").write_text(json.dumps(log))
assert scorer.read_log("log.json").sheet().scores["B"] == 27000

serve = [sys.executable, "-m", "scorer", "serve", folder, "--port", "0"]
with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
    try:
        address, fetch = server.stdout.readline().strip(), build_opener(ProxyHandler({})).open
        page = fetch(address + "game?file=friday.txt", timeout=60).read().decode()
        assets = re.findall(r'(?:src|href)="/([^"]+\.(?:js|css))"', page)
        assert "Bo" in page and assets and all(fetch(address + each, timeout=60).read() for each in assets)
    finally:
        server.terminate()
print("The library and the page work as installed.")
