import subprocess
import sys

import pytest


@pytest.fixture(scope="session")
def out(tmp_path_factory, pytestconfig):
    """What the one command builds from a tiny corpus."""
    data, work = map(tmp_path_factory.mktemp, ("data", "work"))
    command = [sys.executable, "-m", "training", data, work, "--tiny"]
    subprocess.run(command, cwd=pytestconfig.rootpath, check=True)
    return work
