import pytest

from litgap.corpus.sources import client
from litgap.corpus.sources.cache import Cache
from tests.world import world  # noqa: F401 - a fixture


@pytest.fixture
def cache(tmp_path):
    return Cache(tmp_path)


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The pauses that would have been slept."""
    slept = []
    monkeypatch.setattr(client, "sleep", slept.append)
    return slept
