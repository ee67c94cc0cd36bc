"""The baseline, `--since` and `meant words`."""

import pytest

TYPO = "We did not recieve the letter."
OTHER = "An error occured in the night."
CLEAN = "We did not receive the letter."
JSON = ("check", "--format", "json")


def places(run):
    return [(finding["path"], finding["line"]) for finding in run.findings]


def test_a_baseline_holds_back_old_findings_wherever_they_move(meant, write, tmp_path):
    write({"a.md": f"{TYPO}\n", "b.md": f"{OTHER}\n"})
    assert meant("check", "--write-baseline").status == 0
    write({"a.md": "# Post\n\nWe did not\nrecieve the letter.\n"})
    run = meant("check", "--fix")
    assert (run.status, run.out) == (0, "")
    assert "Nothing marked in 2 files; 2 in the baseline." in run.err
    assert places(meant(*JSON, "--no-baseline")) == [("a.md", 4), ("b.md", 1)]
    write({"a.md": f"{TYPO}\n\n{TYPO}\n"})
    assert places(meant(*JSON)) == [("a.md", 3)]


def test_writing_again_drops_what_was_mended_and_keeps_what_was_not_checked(meant, write, tmp_path):
    write(dict.fromkeys(["mended.md", "other.md", "gone.md", "old/a.md"], TYPO))
    meant("check", "--write-baseline")
    (tmp_path / "gone.md").unlink()
    write({"mended.md": CLEAN, "meant.toml": 'exclude = ["old/"]'})
    assert "holds 1 finding." in meant("check", "--write-baseline", "mended.md").err
    lines = (tmp_path / ".meant-baseline.txt").read_text().splitlines()
    assert lines[1:] == ["other.md: did not [recieve] the letter"]


def test_a_damaged_baseline_stops_the_run_and_is_left_alone(meant, write, tmp_path):
    write({"a.md": TYPO, ".meant-baseline.txt": "<<<<<<< HEAD\n"})
    for flags in (["--fix"], ["--write-baseline"]):
        run = meant("check", *flags)
        assert (run.status, run.err.count("line 1 is a merge conflict")) == (2, 1)
    assert (tmp_path / ".meant-baseline.txt").read_text() == "<<<<<<< HEAD\n"
    assert meant(*JSON, "--no-baseline").paths == ["a.md"]


def test_since_reports_the_lines_changed_on_this_branch(meant, write, git, tmp_path):
    old = f"{TYPO}\n\n{CLEAN}\n"
    odd = 'docs/é "b".md'
    write(dict.fromkeys(["same.md", "theirs.md", "docs/a b.md", odd, "crlf.md"], old))
    write({"moved.md": f"{OTHER}\n", "wide.txt": CLEAN.encode("utf-16"), ".gitignore": "no.md"})
    git.commit()
    git("branch", "work")
    write({"theirs.md": CLEAN})
    git.commit()
    git("switch", "work")
    git("config", "diff.noprefix", "true")
    git("config", "color.ui", "always")
    git("mv", "moved.md", "renamed.md")
    write({"docs/a b.md": f"{old}\n++ b/same.md\n\n{OTHER}\n"})
    git.commit()
    write({odd: f"{OTHER}\n\n{old}", "crlf.md": f"{old}\r\r{OTHER}\r\n"})
    write({"new.md": TYPO, "no.md": TYPO, "wide.txt": TYPO.encode("utf-16")})

    run = meant(*JSON, "--since", "main")
    expected = [("crlf.md", 6), ("docs/a b.md", 7), (odd, 1), ("new.md", 1), ("wide.txt", 1)]
    assert places(run) == expected
    assert "in 5 files" in run.err
    run = meant(*JSON, "--since", "main", ".", "../same.md", "../new.md", cwd=tmp_path / "docs")
    assert run.paths == ["a b.md", 'é "b".md', "../new.md"]


def test_since_reads_paragraphs_whole_and_fixes_only_changed_lines(meant, write, git, tmp_path):
    write({"a.md": f"{TYPO} Open the\nfile.\n"})
    git.commit()
    write({"a.md": f"{TYPO} Open the\nthe file. {OTHER}\n"})
    assert [each["kind"] for each in meant(*JSON, "--since", "HEAD").findings] == [
        "doubled-word",
        "spelling",
    ]
    meant("check", "--since", "HEAD", "--fix")
    fixed = (tmp_path / "a.md").read_text()
    assert "recieve" in fixed
    assert "occurred" in fixed


def test_since_sees_a_new_copy_above_an_error_in_the_baseline(meant, write, git):
    write({"a.md": f"# Post\n\n{TYPO}\n"})
    meant("check", "--write-baseline")
    git.commit()
    write({"a.md": f"{TYPO}\n\n# Post\n\n{TYPO}\n"})
    assert places(meant(*JSON, "--since", "HEAD")) == [("a.md", 1)]


def test_since_says_what_to_do_about_a_missing_history(meant, write, git, tmp_path, home):
    def complaint(revision, folder=tmp_path):
        run = meant("check", f"--since={revision}", cwd=folder)
        assert run.status == 2
        return run.err

    assert "needs a git repository" in complaint("main", home)
    assert "no commit yet" in complaint("main")
    for text in (TYPO, CLEAN):
        write({"a.md": text})
        git.commit()
    assert "`git fetch`" in complaint("--all")
    git("clone", "--depth=1", tmp_path.as_uri(), home / "shallow")
    assert "git fetch --unshallow" in complaint("HEAD~1", home / "shallow")


@pytest.mark.parametrize(
    "flags", [["--write-baseline", "--since", "HEAD"], ["--since", "HEAD", "-"]]
)
def test_options_that_cannot_go_together_are_refused(meant, git, flags, tmp_path):
    assert meant("check", *flags).status == 2
    assert not (tmp_path / ".meant-baseline.txt").exists()


def test_words_are_listed_commonest_first_and_added_without_the_typos(meant, write, tmp_path):
    text = f"Ask the qwzkplm team.\n\nZxqvrth is here, and the zxqvrth team is not.\n\n{TYPO}\n"
    write({"meant.toml": 'unknown-words = "off"', "a.md": text})
    run = meant("words")
    assert [line.split()[:2] for line in run.out.splitlines()] == [
        ["Unknown", "words"],
        ["2", "zxqvrth"],
        ["1", "qwzkplm"],
        [],
        ["Likely", "typos,"],
        ["1", "recieve"],
    ]
    assert "Ask the qwzkplm team." in run.out
    assert "recieve -> receive" in run.out
    assert not (tmp_path / ".meant-words.txt").exists()
    assert meant("words", "--add").status == 0
    assert (tmp_path / ".meant-words.txt").read_text() == "qwzkplm\nzxqvrth\n"
    assert "0 unknown words, 1 likely typo" in meant("words").err
