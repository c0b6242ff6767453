import gc
import os
import socket
import tempfile

import pytest
from click.testing import CliRunner

from litgap.app.cli import litgap
from litgap.corpus.storage.store import create_corpus, open_corpus
from tests.replay import no_network, replay  # noqa: F401 - fixtures

os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.pop("LITGAP_CORPUS", None)


def pytest_collection_finish():
    """The collector would go through every imported library again and again."""
    gc.freeze()
    gc.set_threshold(200_000, 50, 100)


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch, no_network):  # noqa: F811
    """Every service is a closed local port, and a test that looks up any host but this one fails."""
    look_up = socket.getaddrinfo

    def guarded(host, *arguments, **options):
        if host not in ("127.0.0.1", "localhost", "::1", None):
            pytest.fail(f"a test tried to reach {host}")
        return look_up(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)


@pytest.fixture(scope="session")
def bundled():
    return open_corpus()


@pytest.fixture
def copy(tmp_path, bundled):
    """The folder of a copy of the bundled corpus."""
    create_corpus(tmp_path / "copy", bundled)
    return tmp_path / "copy"


@pytest.fixture
def run():
    """Run litgap in this process, and check its exit code. The result has stdout and stderr."""

    def run(*arguments, code=0, input=None):
        result = CliRunner().invoke(litgap, [str(each) for each in arguments], input=input, catch_exceptions=False)
        assert result.exit_code == code, result.output
        assert "a fault of its own" not in result.stderr
        return result

    return run


@pytest.fixture(autouse=True)
def own_home(monkeypatch, tmp_path_factory):
    """The app's list of fields is never the real user's."""
    monkeypatch.setenv("LITGAP_HOME", tempfile.mkdtemp(prefix="home-", dir=tmp_path_factory.getbasetemp()))
