import json
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import psutil
import pytest

from meant_lm.model import Model
from meant_lm.own import FILE_NAME, OwnModel

COMMAND = [sys.executable, "-m", "meant"]
FIELD = {
    "notes.md": "We all check the zorblatic pressure.\n\nWe recieve the grain.\n\n`secretcode`",
    "paper.tex": "Raise the zorblatic pressure slowly. We recieve \\emph{the} hops from QuuxBrew.",
    "tool.py": "# Vent it if the zorblatic pressure is high, says QuuxBrew.\nsecretcode = 1\n",
    "log.txt": "A low zorblatic pressure spoils the presssure test. One presssure test ran.",
}


def meant(folder, *arguments):
    done = subprocess.run([*COMMAND, *arguments], cwd=folder, capture_output=True, text=True)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def predicted(folder, text):
    return [line.split()[0] for line in meant(folder, "predict", text).stdout.splitlines()[1:]]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("field")
    for name, text in FIELD.items():
        (folder / name).write_text(text)
    assert meant(folder, "model", "build", ".", "--out", "model").returncode == 0
    return (folder / "model" / FILE_NAME).read_bytes()


@pytest.fixture
def model_file(built, tmp_path):
    """Of a project that is set to use it."""
    (tmp_path / "meant.toml").write_text('model = "model"\n')
    (tmp_path / "model").mkdir()
    (tmp_path / "model" / FILE_NAME).write_bytes(built)
    return tmp_path / "model" / FILE_NAME


def test_predict_prints_the_score_the_order_and_the_ngram(tmp_path):
    heading, first, *_ = meant(tmp_path, "predict", "It is, on the other").stdout.splitlines()
    assert heading.split() == ["word", "score", "order", "n-gram"]
    word, score, order, *ngram = first.split()
    assert (word, order, ngram[:5]) == ("hand", "5", [",", "on", "the", "other", "hand"])
    assert 0 < float(score.removesuffix("%")) <= 100


def test_predict_finishes_a_word_and_refuses_an_unclosed_code_span(tmp_path):
    assert predicted(tmp_path, "It depends on the enviro")[0] == "environment"
    assert meant(tmp_path, "predict", "Run `git ").returncode == 2


def test_the_model_holds_the_terms_but_no_slips_or_code(model_file):
    words = set(OwnModel.load(model_file.parent).spellings)
    assert {"zorblatic", "QuuxBrew", "pressure"} <= words
    assert words.isdisjoint({"recieve", "presssure", "secretcode"})


def test_the_model_serves_both_completion_and_checking(model_file, tmp_path):
    def hints():
        lines = meant(tmp_path, "check", "a.md", "--format", "json", "--deep", "off").stdout
        return [json.loads(line)["text"] for line in lines.splitlines()]

    (tmp_path / "a.md").write_text("Mind the zorblatic pressure.\n")
    assert predicted(tmp_path, "Mind the zo")[0] == "zorblatic"
    assert predicted(tmp_path, "Mind the zorblatic")[0] == "pressure"
    assert predicted(tmp_path, "On the other ")[0] == "hand"
    assert hints() == []
    (tmp_path / "meant.toml").write_text("")
    assert hints() == ["zorblatic"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-100], "truncated"),
        (lambda data: data[:-300] + b"\xff" * 300, "damaged"),
        (lambda data: data.replace(b"meant-table 1", b"meant-table 9"), "newer Meant"),
    ],
)
def test_a_bad_model_is_named_and_the_built_in_one_serves(model_file, tmp_path, spoil, cause):
    model_file.write_bytes(spoil(model_file.read_bytes()))
    done = meant(tmp_path, "predict", "On the other ")
    assert cause in done.stderr
    assert "built-in model alone" in done.stderr
    assert done.stdout.splitlines()[1].startswith("hand")


@pytest.mark.parametrize(("path", "cause"), [("missing.md", "missing.md"), ("code.md", "no prose")])
def test_a_failed_build_keeps_the_earlier_model(model_file, built, tmp_path, path, cause):
    (tmp_path / "code.md").write_text("```\nonly code\n```\n")
    done = meant(tmp_path, "model", "build", path, "--out", "model")
    assert done.returncode == 2
    assert cause in done.stderr
    assert model_file.read_bytes() == built


def test_one_word_is_enough(tmp_path):
    (tmp_path / "meant.toml").write_text('model = "model"\n')
    (tmp_path / "a.txt").write_text("Hello")
    assert meant(tmp_path, "model", "build", "a.txt", "--out", "model").returncode == 0
    assert "world" in predicted(tmp_path, "Hello wor")


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_build_keeps_the_earlier_model_and_leaves_no_text(
    model_file, built, tmp_path, monkeypatch, how
):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    (tmp_path / "a.txt").write_text("\n\n".join(f"This is line {n}." for n in range(10_000)))
    arguments = [*COMMAND, "model", "build", "a.txt", "--out", "model"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # A shell's background job ignores Ctrl+C, and its children would too.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(arguments, cwd=tmp_path, preexec_fn=heed, **pipes) as build:
        while build.poll() is None and not any(scratch.glob("*/counts")):
            time.sleep(0.002)
        build.send_signal(how)
        # Standard output stays open until the process that sweeps up has ended too.
        assert b"Traceback" not in build.communicate()[1]
    assert build.returncode == (130 if how == signal.SIGINT else -how)
    assert list(model_file.parent.iterdir()) == [model_file]
    assert model_file.read_bytes() == built
    assert not any(scratch.iterdir())


def test_a_model_is_private_and_holds_no_file_open(model_file):
    model_file.chmod(0o644)
    model = OwnModel.load(model_file.parent)
    assert str(model_file) not in {each.path for each in psutil.Process().memory_maps()}
    model.save(model_file.parent)
    assert model_file.stat().st_mode & 0o077 == 0
    assert OwnModel.load(model_file.parent).spellings == model.spellings


def test_a_model_built_by_the_first_release_still_serves(model_file, tmp_path):
    model_file.write_bytes(Path(__file__).with_name("own-0.1.0.table").read_bytes())
    assert predicted(tmp_path, "Mind the zo")[0] == "zorblatic"
    assert "QuuxBrew" in Model.load(model_file.parent).own_words.values()
