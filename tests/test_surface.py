"""A program written against a release keeps working."""

from pathlib import Path

import pytest

from tests.surface import surface

RELEASES = sorted((Path(__file__).parent / "fixtures").glob("surface-*.txt"))


@pytest.fixture(scope="module")
def today(tmp_path_factory):
    return surface(tmp_path_factory.mktemp("surface") / "field")


@pytest.fixture(params=RELEASES, ids=lambda path: path.stem)
def released(request):
    return set(request.param.read_text(encoding="utf-8").splitlines())


def test_nothing_that_was_released_has_gone(released, today):
    assert len(released) > 500
    assert sorted(released - today) == []


def test_nothing_more_is_required(released, today):
    required = [line for line in today - released if line.startswith("required ")]
    assert [line for line in required if f"name {line.split()[1]}" in released] == []
