"""These tests read real files that the project may not ship, from a folder named shared beside the checkout."""

import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from filelock import FileLock

from benchmarks.real_fields import FIELDS
from litgap.app.cli import litgap

SHARED = Path(__file__).resolve().parents[3] / "shared"


@pytest.fixture(scope="session", autouse=True)
def shared():
    if not (SHARED / "survey").is_dir():
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("the real files are not in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def real_field(shared, tmp_path_factory):
    """The folder of a real field with categories from a source, made once for all workers. Tests only read it."""
    base = tmp_path_factory.getbasetemp()
    base = base.parent if os.environ.get("PYTEST_XDIST_WORKER") else base

    def run(*arguments):
        assert CliRunner().invoke(litgap, list(map(str, arguments)), catch_exceptions=False).exit_code == 0

    def real_field(name, source):
        added, folder = base / name, base / f"{name} by {source}"
        with FileLock(base / f"{name}.lock"):
            if not added.exists():
                run("init", added, "--empty")
                run("-C", added, "add", shared / "fields" / FIELDS[name], "--offline")
            if not folder.exists():
                run("-C", shutil.copytree(added, folder), "categorise", "--from", source)
        return folder

    return real_field
