import json
import subprocess
import sys
from dataclasses import dataclass

import pytest


@dataclass
class Run:
    status: int
    raw: bytes
    err: str

    @property
    def out(self):
        return self.raw.decode()

    @property
    def findings(self):
        return [json.loads(line) for line in self.raw.splitlines()]

    @property
    def paths(self):
        return [finding["path"] for finding in self.findings]


@pytest.fixture(autouse=True)
def user_settings(home):
    """Deep reading is off unless a test asks for it, which is several times as quick."""
    path = home / ".config/meant/meant.toml"
    path.parent.mkdir(parents=True)
    path.write_text('deep = "off"')
    return path


@pytest.fixture
def meant(tmp_path):
    """Runs the real command in the test's folder, perhaps after some Python."""

    def run(*arguments, stdin=b"", cwd=tmp_path, after=None):
        start = ["-c", f"{after}; import meant.cli; raise SystemExit(meant.cli.main())"]
        command = [sys.executable, *(start if after else ["-m", "meant"]), *map(str, arguments)]
        done = subprocess.run(command, input=stdin, cwd=cwd, capture_output=True, timeout=300)
        assert b"Traceback" not in done.stderr, done.stderr.decode()
        return Run(done.returncode, done.stdout, done.stderr.decode())

    return run


@pytest.fixture
def git(tmp_path, home):
    """Runs git in a new repository, which is the test's folder."""
    (home / ".gitconfig").write_text("[user]\nname = Test\nemail = test@example.org\n")

    def run(*arguments, stdin=None, cwd=tmp_path):
        done = subprocess.run(["git", *arguments], input=stdin, cwd=cwd, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode()

    def commit():
        run("add", "--all")
        run("commit", "--message", "Save")

    run("init", "--initial-branch", "main")
    run.commit = commit
    return run


@pytest.fixture
def write(tmp_path):
    """Writes files in the test's folder, from a mapping of names to text or bytes."""

    def run(files):
        for name, content in files.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)

    return run
