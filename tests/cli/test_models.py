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
