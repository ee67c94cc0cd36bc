"""What CI services are given."""

import json
import re

TYPO = "We did not recieve the letter.\n"


def test_github_annotations_escape_the_file_name(meant, write):
    write({"50%, a::b.md": TYPO})
    assert meant("check", "--format", "github").out == (
        "::error file=50%25%2C a%3A%3Ab.md,line=1,endLine=1,col=12,endColumn=18,"
        'title=Meant (spelling)::"recieve" looks misspelled. Did you mean "receive"?\n'
    )


def test_paths_are_from_the_top_of_the_repository_wherever_the_command_runs(
    meant, write, git, tmp_path, home
):
    write({"docs/a.md": TYPO, "b.md": TYPO})
    out = meant("check", "--format", "github", "./a.md", "../b.md", cwd=tmp_path / "docs").out
    assert re.findall("file=([^,]*)", out) == ["docs/a.md", "b.md"]
    (run,) = json.loads(meant("check", "--format", "sarif", tmp_path / "docs", cwd=home).out)[
        "runs"
    ]
    location = run["results"][0]["locations"][0]["physicalLocation"]
    assert location["artifactLocation"] == {"uri": "docs/a.md"}
    for rule in run["tool"]["driver"]["rules"]:
        assert all(rule[key]["text"] for key in ("shortDescription", "fullDescription", "help"))


def test_gitlab_fingerprints_differ_and_survive_moved_lines(meant, write, git, tmp_path):
    def report():
        return json.loads(meant("check", "--format", "gitlab", cwd=tmp_path / "docs").out)

    write({"docs/a.md": f"{TYPO}\n{TYPO}"})
    first, second = report()
    write({"docs/a.md": f"# Post\n\n{TYPO}\n{TYPO}"})
    assert report()[0] == {
        "description": '"recieve" looks misspelled. Did you mean "receive"?',
        "check_name": "spelling",
        "fingerprint": first["fingerprint"],
        "severity": "major",
        "location": {"path": "docs/a.md", "lines": {"begin": 3, "end": 3}},
    }
    assert first["fingerprint"] != second["fingerprint"]


def test_quoted_text_and_names_never_become_workflow_commands(meant, write):
    write({"::error::a.txt": f"  ::error::{TYPO}", "##[error]b.txt": f"See ##[error] {TYPO}"})
    for command in (["check"], ["check", "--format", "json"], ["words"]):
        out = meant(*command).out
        assert "recieve" in out
        assert not re.search(r"(?m)^\s*::|##\[", out)


def test_a_patch_in_a_workflow_is_fenced_off_and_still_applies(
    meant, write, git, tmp_path, monkeypatch
):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    write({"a.md": f"::error::Stop\n\n{TYPO}"})
    run = meant("check", "--diff")
    assert re.fullmatch(r"(?s)::stop-commands::(\w+)\n.*\n::\1::\n", run.out)
    git("apply", stdin=run.raw)
    assert "receive" in (tmp_path / "a.md").read_text()
