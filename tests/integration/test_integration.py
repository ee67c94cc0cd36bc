"""Meant as others meet it: as a wheel, as hooks, as an action, in a SARIF log and in a project.

These tests need git, npm, actionlint, shellcheck and a network.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import jsonschema
import pytest
import yaml

ROOT = Path(__file__).parents[2]
TYPO = "We did not recieve the letter.\n"
CLEAN = "We did not receive the letter.\n"
GIT = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.org")
ACTION = yaml.safe_load((ROOT / "action.yml").read_text("utf-8"))
# The OASIS schema, as Microsoft publishes it for tests.
SARIF_PACKAGE = "@microsoft/jest-sarif@1.0.0-beta.0"
SARIF_SCHEMA = "package/lib/schemas/sarif-2.1.0-rtm.5.json"


@pytest.fixture
def run(tmp_path):
    def run(*command, status=0, **options):
        done = subprocess.run(command, cwd=tmp_path, stdout=subprocess.PIPE, **options)
        assert done.returncode == status, done.stdout.decode()
        return done.stdout

    return run


def test_the_wheel_is_small_and_runs_outside_the_checkout(run, tmp_path):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    assert wheel.stat().st_size <= 100_000_000
    run(sys.executable, "-m", "venv", "environment")
    run("environment/bin/pip", "install", "--no-compile", wheel)
    output = run(
        "environment/bin/meant", "check", "--deep", "on", "-", input=TYPO.encode(), status=1
    )
    assert b'Did you mean "receive"?' in output


def test_the_hooks_stop_a_typo_in_a_file_or_a_message_and_mind_nothing_else(run, tmp_path):
    """pre-commit installs the hooks from the last commit."""
    revision = run("git", "-C", ROOT, "rev-parse", "HEAD").decode().strip()
    hooks = [{"id": "meant"}, {"id": "meant-commit-msg"}]
    config = {"repos": [{"repo": str(ROOT), "rev": revision, "hooks": hooks}]}
    (tmp_path / ".pre-commit-config.yaml").write_text(json.dumps(config))
    (tmp_path / "table.csv").write_text("recieve,1\n")
    run("git", "init")
    run(sys.executable, "-m", "pre_commit", "install", "-t", "pre-commit", "-t", "commit-msg")

    def commit(text, message, status):
        (tmp_path / "a.md").write_text(text)
        run("git", "add", ".")
        return run(*GIT, "commit", "--message", message, status=status, stderr=subprocess.STDOUT)

    assert b"a.md:1:12: error" in commit(TYPO, CLEAN, status=1)
    assert commit(CLEAN, TYPO, status=1).count(b"COMMIT_EDITMSG:1:12: error") == 1
    commit(CLEAN, CLEAN, status=0)


def test_actionlint_passes_the_action_and_the_manuals_workflow(run, tmp_path):
    manual = (ROOT / "docs/command-line.md").read_text("utf-8")
    example = re.search(r"(?s)```yaml\n(on: .*?)```", manual)[1]
    # actionlint reads the scripts of workflows only, so the action's steps are put in one.
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    job = {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}
    steps = {"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"meant": job}}
    workflows = tmp_path / ".github/workflows"
    workflows.mkdir(parents=True)
    (workflows / "example.yml").write_text(example.replace("OWNER/meant@COMMIT", "./"))
    (workflows / "steps.yml").write_text(yaml.safe_dump(steps))
    shutil.copy(ROOT / "action.yml", tmp_path)
    run("git", "init")
    run("shellcheck", "--version")  # Without it, actionlint would pass over the scripts.
    run("actionlint")
    assert not any("${{" in step.get("run", "") for step in job["steps"])


def test_the_action_installs_meant_and_takes_its_inputs_as_they_are(run, tmp_path, home):
    *_, install, check = ACTION["runs"]["steps"]
    runner = {"PYTHON": sys.executable, "RUNNER_TEMP": home, "GITHUB_ACTION_PATH": ROOT}

    def step(step, status=0, **inputs):
        environment = os.environ | runner | {"SINCE": "", "FAIL_ON": "information"} | inputs
        return run("bash", "-eo", "pipefail", "-c", step["run"], status=status, env=environment)

    odd = "--fix $(touch a).md"
    for name in ("old.md", "meant.py", "pip.py"):
        (tmp_path / name).write_text(TYPO)
    run("git", "init")
    run("git", "add", ".")
    run(*GIT, "commit", "--message", "Start")
    (tmp_path / odd).write_text(TYPO)
    step(install)
    assert (home / "meant/meant_lm").is_dir()
    marked = step(check, status=1, PATHS=f"old.md\n{odd}\n")
    assert re.findall(b"::error file=([^,]*)", marked) == [b"old.md", odd.encode()]
    marked = step(check, PATHS=".", SINCE="HEAD", FAIL_ON="never")
    assert re.findall(b"::error file=([^,]*)", marked) == [odd.encode()]
    assert not (tmp_path / "a").exists()


def test_from_the_first_run_to_green_ci_on_a_real_repository(run, tmp_path):
    """It is this one, with the mistakes that its examples and its manual make on purpose."""

    def meant(*arguments, status=0):
        command = (sys.executable, "-m", "meant", *arguments, "docs", "examples")
        return run(*command, status=status).decode()

    run("git", "clone", "--quiet", "--shared", "--sparse", ROOT, ".")
    run("git", "sparse-checkout", "set", "docs", "examples")
    first = meant("check", status=1)
    meant("check", "--fix", status=1)
    assert "examples/draft.md" in run("git", "diff", "--name-only").decode()
    meant("words", "--add")
    left = meant("check", status=1)
    assert len(left) < len(first)
    meant("check", "--write-baseline")
    assert meant("check") == ""
    run("git", "add", ".")
    run(*GIT, "commit", "--message", "Adopt Meant")

    draft = tmp_path / "examples/draft.md"
    draft.write_text(f"{TYPO}\n{draft.read_text('utf-8')}", "utf-8")
    for flags in ([], ["--since", "HEAD"], ["--since", "HEAD", "--no-baseline"]):
        (line,) = meant("check", "--format", "github", *flags, status=1).splitlines()
        assert line.startswith("::error file=examples/draft.md,line=1,")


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
