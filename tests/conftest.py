"""No test sees or changes the real user's words, settings or cache."""

import pytest


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty home folder, which the processes that a test starts inherit."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(folder))
    for kind, name in [("CONFIG", ".config"), ("CACHE", ".cache"), ("DATA", ".local/share")]:
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(folder / name))
    return folder
