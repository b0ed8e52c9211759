"""`serve --url`, alone and behind nginx with the manual's own configuration, on loopback."""

import re
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, suppress

import pytest

from scorer.api.games import Folder
from scorer.web.app import create_app
from tests.game.support import saved
from tests.support import COMMAND, ENV, ROOT, cli

URL = "https://club.example/mahjong"
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


@pytest.mark.parametrize(
    ("headers", "key", "status"),
    [
        ({"Host": "club.example", "Origin": "https://club.example"}, "sesame", 200),
        ({"Host": "club.example"}, "", 403),
        ({"Host": "localhost", "X-Forwarded-Host": "club.example"}, "sesame", 403),
        ({"Host": "club.example:8144"}, "sesame", 403),
        ({"Host": "club.example", "Origin": "http://club.example"}, "sesame", 403),
    ],
)
@pytest.mark.parametrize("path", ["/mahjong/new", "/new"])
def test_only_that_name_with_the_secret(tmp_path, path, headers, key, status):
    answer = create_app(Folder(str(tmp_path)), "sesame", URL).test_client().get(f"{path}?key={key}", headers=headers)
    assert answer.status_code == status
    assert all(link.startswith("/mahjong/") for link in re.findall('(?:href|src|action)="([^#"]*)"', answer.text))


@pytest.mark.parametrize(
    "flags", [["http://club.example"], ["https://club.example/a/../b"], [URL, "--address", "127.0.0.1"]]
)
def test_a_wrong_url_is_refused(tmp_path, flags):
    assert cli("serve", tmp_path, "--url", *flags).exit_code == 2


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


def wait_for(port):
    for _ in range(200):
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.1)
    pytest.fail("the proxy did not start")


@pytest.mark.skipif(not (NGINX and shutil.which("openssl")), reason="needs nginx and openssl")
def test_behind_nginx(browser, tmp_path):
    (club := tmp_path / "club").mkdir()
    path, outer, inner = saved(club), free_port(), free_port()
    site = re.search("```nginx\n(.*?)```", (ROOT / "docs" / "serve.md").read_text("utf-8"), re.DOTALL)[1]
    site = site.replace("443", f"127.0.0.1:{outer}").replace("8144", str(inner)).replace("/etc/ssl", str(tmp_path))
    scratch = "".join(f"{each}_temp_path tmp;" for each in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (tmp_path / "conf").write_text(f"daemon off; master_process off; pid pid; events {{}} http {{ {scratch} {site} }}")
    certify = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout club.key -out club.pem"
    subprocess.run(["openssl", *certify.split()], cwd=tmp_path, capture_output=True, check=True)
    serve = [*COMMAND, "serve", club, "--port", str(inner), "--url", url := f"https://localhost:{outer}/mahjong"]
    with ExitStack() as running:
        for command in ([NGINX, "-p", tmp_path, "-c", "conf", "-e", "stderr"], serve):
            env = ENV | {"XDG_STATE_HOME": str(tmp_path)}
            started = running.enter_context(
                subprocess.Popen(command, env=env, stdout=subprocess.PIPE, encoding="utf-8")
            )
            running.callback(started.kill)
        link = next(line.strip() for line in started.stdout if line.startswith(url))
        wait_for(outer)
        page = running.enter_context(browser.new_context(ignore_https_errors=True)).new_page()
        assert page.goto(url + "/").status == 403
        page.goto(link)
        assert page.url == url + "/"
        assert [(each["secure"], each["path"]) for each in page.context.cookies()] == [(True, "/mahjong")]
        page.locator("a.game").click()
        page.get_by_role("link", name="Draw", exact=True).click()
        page.get_by_role("button", name="Save").click()
        page.wait_for_url(f"{url}/game?file=game.txt")
    assert path.read_text().endswith("\ndraw\n")
