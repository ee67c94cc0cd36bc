"""`meant model`, `meant cache`, and the choice of models for a check."""

from meant_lm.deep import store
from meant_lm.deep.files import CONVERTED

TYPO = b"We did not recieve the letter.\n"


def set_for_user(home, line):
    settings = home / ".config/meant/meant.toml"
    settings.parent.mkdir(parents=True)
    settings.write_text(line)


def test_model_info_says_how_to_get_the_deep_model(meant):
    run = meant("model", "info")
    assert run.status == 0
    assert "meant model download" in run.out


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


def test_a_setting_never_starts_a_download(meant, home):
    set_for_user(home, 'deep = "on"')
    run = meant("check", "-", stdin=TYPO)
    assert run.status == 2
    assert "meant model download" in run.err
    assert not store.default_folder().exists()
    assert meant("check", "--deep", "off", "-", stdin=TYPO).status == 1


def test_deep_on_fails_clearly_with_no_network(meant, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    run = meant("check", "--deep", "on", "-", stdin=TYPO)
    assert (run.status, run.out) == (2, "")
    assert "could not be downloaded" in run.err


def test_a_damaged_deep_model_stops_only_a_run_that_insists_on_it(meant):
    (store.default_folder() / CONVERTED).mkdir(parents=True)
    auto, on = (meant("check", "--deep", mode, "-", stdin=TYPO) for mode in ("auto", "on"))
    assert (auto.status, auto.err.count("damaged")) == (1, 1)
    assert auto.err.endswith("Models: built-in.\n")
    assert (on.status, on.err.count("damaged")) == (2, 1)


def test_the_deep_model_is_used_when_it_is_there_and_named_in_the_summary(meant, home, deep_folder):
    set_for_user(home, f"deep-model = '{deep_folder}'")
    assert "ready" in meant("model", "download").err
    run = meant("check", "-", stdin=TYPO)
    assert 'Did you mean "receive"?' in run.out
    assert run.err.endswith("Models: built-in, deep.\n")
    assert meant("check", "--deep", "off", "-", stdin=TYPO).err.endswith("Models: built-in.\n")
