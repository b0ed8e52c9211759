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
