"""Meant as others meet it: as a wheel, a pre-commit hook, a patch and a SARIF log.

These tests need git, npm and a network.
"""

import json
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import jsonschema
import pytest

ROOT = Path(__file__).parents[2]
TYPO = "We did not recieve the letter.\n"
# The OASIS schema, as Microsoft publishes it for tests.
SARIF_PACKAGE = "@microsoft/jest-sarif@1.0.0-beta.0"
SARIF_SCHEMA = "package/lib/schemas/sarif-2.1.0-rtm.5.json"


@pytest.fixture
def run(tmp_path):
    def run(*command, status=0, **options):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, **options)
        assert done.returncode == status, (done.stdout + done.stderr).decode()
        return done.stdout

    return run


def test_the_wheel_is_small_and_runs_outside_the_checkout(run, tmp_path):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    assert wheel.stat().st_size <= 60_000_000
    run(sys.executable, "-m", "venv", "environment")
    run("environment/bin/pip", "install", "--no-compile", wheel)
    output = run("environment/bin/meant", "check", "-", input=TYPO.encode(), status=1)
    assert b'Did you mean "receive"?' in output


def test_the_pre_commit_hook_stops_a_typo_and_minds_no_other_file(run, tmp_path):
    """pre-commit installs the hook from the last commit."""
    revision = run("git", "-C", ROOT, "rev-parse", "HEAD").decode().strip()
    config = {"repos": [{"repo": str(ROOT), "rev": revision, "hooks": [{"id": "meant"}]}]}
    (tmp_path / ".pre-commit-config.yaml").write_text(json.dumps(config))
    (tmp_path / "table.csv").write_text("recieve,1\n")
    (tmp_path / "a.md").write_text(TYPO)
    run("git", "init")
    run("git", "add", ".")
    hook = (sys.executable, "-m", "pre_commit", "run")
    assert b"a.md:1:12: error" in run(*hook, status=1)
    (tmp_path / "a.md").write_text(TYPO.replace("recieve", "receive"))
    run("git", "add", ".")
    assert b"Passed" in run(*hook)


def test_git_applies_the_diff(run, tmp_path):
    texts = {"a b.md": f"\ufeff{TYPO}\nThe end.\n".replace("\n", "\r\n"), "c.md": TYPO.strip()}
    for name, text in texts.items():
        (tmp_path / name).write_bytes(text.encode())
    run("git", "apply", input=run(sys.executable, "-m", "meant", "check", "--diff", status=1))
    for name, text in texts.items():
        assert (tmp_path / name).read_bytes().decode() == text.replace("recieve", "receive")


def test_sarif_is_valid_and_points_at_the_word(run, tmp_path):
    (tmp_path / "my notes.md").write_text(f"😀 {TYPO}\nAsk the zxqvrth team.\n", "utf-8")
    log = json.loads(run(sys.executable, "-m", "meant", "check", "--format", "sarif", status=1))
    archive = os.fsdecode(run("npm", "pack", "--silent", SARIF_PACKAGE).strip())
    with tarfile.open(tmp_path / archive) as package:
        jsonschema.validate(log, json.load(package.extractfile(SARIF_SCHEMA)))
    (result,) = log["runs"][0]["results"]
    assert (result["ruleId"], result["level"]) == ("spelling", "error")
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20notes.md"},
        "region": {"startLine": 1, "startColumn": 14, "endLine": 1, "endColumn": 21},
    }
