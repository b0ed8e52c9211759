"""A real `scorer serve`, on loopback."""

import re
import subprocess

from tests.support import COMMAND, ENV


class Server:
    def __init__(self, folder, *flags, state=None):
        self._command = [*COMMAND, "serve", str(folder), *flags]
        self._env = ENV | ({"XDG_STATE_HOME": str(state)} if state else {})
        self.port = 0
        self.start()

    def start(self, *flags):
        command = [*self._command, "--port", str(self.port), *flags]
        self._process = subprocess.Popen(
            command, env=self._env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, encoding="utf-8"
        )
        self.printed = ""
        while not (found := re.search(r"http://[0-9.]+:([0-9]+)/(\S*)\n", self.printed)):
            self.printed += self._process.stdout.readline()
            assert self._process.poll() is None
        self.port = int(found[1])
        self.url = f"http://127.0.0.1:{self.port}"
        self.link = f"{self.url}/{found[2]}"

    def stop(self):
        self._process.kill()
        self._process.communicate()


# Games whose lines hold all sorts of things, in all sorts of spellings
LINES = [
    ("", "b 234m50p67s [777z@d] (9999p) +8s 自摸 ind:1m3z # close; D 123m456p789s34m11z5m ron from:C 立直 riichi:A"),
    ("", "A 5han 30fu from:B ind:2p; C 2000/4000 tsumo; D as:pinfu,tanyao 30fu dora:2 from:A; also B 満貫 from:A"),
    ("", "riichi A; draw tenpai:A; chombo C; abort four-winds; nagashi A B; adjust A:1 B:-1; end"),
    ("", "B tsumos 1000/2000; resume round:S2 honba:1; penalty b:8000; paid A table 3.5"),
    ("rules:harbin", "resume A:1 B:-1; B as:jia from:A; replace A E; fee E:1; final A:0 B:0 C:0 D:0 E:0"),
    ("rules:sichuan", "A:(1111m); B 1fan from:A gangpao; also C 2fan from:A; ready D 1fan; draw"),
    ("rules:changchun", "B 123m456p11s23s egg:567z +4s from:A D:[9999p@A]; draw C:egg:1m1p1s A:(2222m)"),
    ("rules:changchun", "A:egg; A:egg+2 B:kan; C:暗杠; D:kan@A; D as:jia tsumo C:addkan; chombo B chombo:8"),
    ("rules:jipinghu", "B:twelve@A; B 3fan tsumo hits:2; C 1fan from:A birds:2m6p; end; fee A:1"),
    ("shuugi:500 yakitori:1000", "B mangan tsumo chips:2; final A:1 B:99999 C:0 D:0; yakitori D; chips A:-1 B:1"),
    ("rules:taiwan", "B 5台 from:A; C 123m456p789s123s34m11z26f+5m tsumo"),
    ("rules:pad", "A 8 from:B,C; B 2分 tsumo; replace A E; hand E:+3 B:-3"),
]
