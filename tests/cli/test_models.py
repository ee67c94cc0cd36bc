"""`meant model`, `meant cache`, and the choice of models for a check."""

TYPO = b"We did not recieve the letter.\n"


def test_the_cache_fills_and_can_be_emptied(meant):
    def entries():
        facts = dict(line.split(maxsplit=1) for line in meant("cache", "info").out.splitlines())
        return int(facts["entries"])

    cold = meant("check", "-", stdin=TYPO)
    assert entries() > 0
    assert meant("check", "-", stdin=TYPO) == cold
    assert meant("cache", "clear").status == 0
    assert entries() == 0


def test_an_unusable_model_of_ones_own_is_named_and_ours_is_used(meant, write):
    write({"meant.toml": 'model = "mine"', "mine/readme": ""})
    run = meant("check", "-", stdin=TYPO)
    assert run.status == 1
    assert "Using the built-in model alone." in run.err
    assert run.err.endswith("Models: built-in.\n")


def test_deep_reading_is_on_by_default_and_named_in_the_summary(meant, user_settings):
    user_settings.unlink()
    run = meant("check", "-", stdin=TYPO)
    assert 'Did you mean "receive"?' in run.out
    assert run.err == "meant: 1 error in 1 file. Models: built-in, deep.\n"
    assert meant("check", "--deep", "off", "-", stdin=TYPO).err.endswith("Models: built-in.\n")


def test_a_missing_runtime_stops_only_a_run_that_insists_on_it(meant):
    without = "import sys; sys.modules['onnxruntime'] = None"
    auto, on = (
        meant("check", "--deep", mode, "-", stdin=TYPO, after=without) for mode in ("auto", "on")
    )
    assert (auto.status, auto.err.count("without deep reading")) == (1, 1)
    assert auto.err.endswith("Models: built-in.\n")
    assert (on.status, on.out) == (2, "")


def test_a_file_read_on_several_cores_gives_the_same_findings_from_the_cache(meant, write):
    lines = [f"The team read page {n} of the report, but did not recieve it." for n in range(80)]
    write({"a.md": "\n\n".join(lines)})
    cold, warm = (meant("check", "--deep", "on", "--format", "json") for _ in range(2))
    assert [finding["text"] for finding in cold.findings] == ["recieve"] * len(lines)
    assert cold == warm
