"""``litgap app`` as a process."""

import http.client
import os
import signal
import socket
import subprocess
from urllib.parse import urlsplit

import pytest

from litgap.app.web import launch
from tests.browser.driving import app_command, running

OWN_CONFIG = """
[server]
address = "127.0.0.2"
baseUrlPath = "elsewhere"
allowedHosts = ["*"]
enableCORS = false
[browser]
gatherUsageStats = true
[theme]
base = "a-theme-that-is-not-there.toml"
"""


def status(url, path="/_stcore/health", **headers):
    connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=60)
    try:
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status
    finally:
        connection.close()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_serves_this_machine_alone_whatever_a_person_has_set_and_stops_cleanly(tmp_path, stop):
    (tmp_path / ".streamlit").mkdir()
    (tmp_path / ".streamlit" / "config.toml").write_text(OWN_CONFIG, encoding="utf-8")
    for name in ("app.py", "analysis.py"):
        (tmp_path / name).write_text("raise SystemExit('this file is not litgap')", encoding="utf-8")
    environment = os.environ | {"STREAMLIT_SERVER_BASE_URL_PATH": "other", "STREAMLIT_SERVER_PORT": "not a number"}
    with running(app_command(), cwd=tmp_path, env=environment, stderr=subprocess.PIPE) as (process, url):
        assert urlsplit(url).hostname == "127.0.0.1"
        assert status(url) == status(url, "/") == status(url, Origin=url) == 200
        assert status(url, Host="other.invalid") == status(url, Origin="http://other.invalid") == 403
        if os.name == "nt":
            pytest.skip("Windows cannot send one process these signals")
        process.send_signal(stop)
        assert process.communicate(timeout=60) == ("", "")
        assert process.returncode == 0


def test_a_busy_port_is_an_error_if_it_was_asked_for_and_else_passed_over(run, monkeypatch):
    with launch.listen(0) as busy:
        host, port = busy.getsockname()
        assert host == "127.0.0.1"
        assert f"error: Port {port} is in use." in run("app", "--port", port, "--no-browser", code=1).stderr
        monkeypatch.setattr(launch, "USUAL_PORTS", [port])
        with launch.listen(None) as other:
            assert other.getsockname()[1] != port
            assert other.family == socket.AF_INET


@pytest.mark.parametrize(("arguments", "opens"), [(["app"], True), ([], True), (["app", "--no-browser"], False)])
def test_it_prints_its_address_and_opens_a_browser_unless_told_not_to(run, monkeypatch, arguments, opens):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr(launch, "USUAL_PORTS", [])
    monkeypatch.setattr(launch, "serve", lambda page, listener, ready: ready("http://127.0.0.1:1"))
    assert "http://127.0.0.1:1" in run(*arguments).stdout
    assert opened == ["http://127.0.0.1:1"] * opens


def test_a_folder_that_is_no_corpus_is_refused_in_the_terminal(run, tmp_path):
    assert "litgap init" in run("-C", tmp_path, "app", "--no-browser", code=1).stderr
