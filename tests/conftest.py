"""Shared fixtures. No test sees or changes the real user's words, settings or cache."""

import pytest

from editor_client import Editor


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty home folder, which the processes that a test starts inherit."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(folder))
    for kind, name in [("CONFIG", ".config"), ("CACHE", ".cache"), ("DATA", ".local/share")]:
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(folder / name))
    return folder


@pytest.fixture
async def start_editor(tmp_path):
    """Starts servers whose workspace is `tmp_path`, and ends them after the test."""
    editors = []

    async def start(**options):
        editors.append(await Editor.start(tmp_path, **options))
        return editors[-1]

    yield start
    for editor in editors:
        await editor.stop()


@pytest.fixture
async def editor(start_editor):
    return await start_editor()
