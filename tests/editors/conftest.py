"""Real editors, driven by their keys. `.ci/run` shows how to install them."""

import subprocess
import time

import pytest


def _wait_until(condition, describe, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, describe()
        time.sleep(0.1)


@pytest.fixture
def wait_until():
    return _wait_until


@pytest.fixture
def project(tmp_path):
    """A repository whose marks all come with the first push."""
    folder = tmp_path / "my notes"
    subprocess.run(["git", "init", "--quiet", folder], check=True)
    (folder / "meant.toml").write_text('deep = "off"\nunknown-words = "warning"\n')
    return folder
