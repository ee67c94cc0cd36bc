import json
import runpy
from importlib.metadata import version
from pathlib import Path

from meant.check.finding import Kind

EXTENSION = Path(__file__).parents[2] / "vscode-extension"
MANIFEST = json.loads((EXTENSION / "package.json").read_text("utf-8"))
SETTINGS = MANIFEST["contributes"]["configuration"]["properties"]


def test_the_extension_lists_the_servers_settings_and_languages():
    script = runpy.run_path(str(EXTENSION / "scripts/sync_settings.py"))
    listed = SETTINGS, json.loads(script["LANGUAGES"].read_text("utf-8"))
    assert listed == (script["settings"](), script["languages"]()), "run scripts/sync_settings.py"


def test_every_kind_starts_ticked_since_the_settings_ui_saves_them_all_at_once():
    assert SETTINGS["meant.kinds"]["default"] == dict.fromkeys(Kind, True)


def test_the_extension_sets_no_default_of_the_editors():
    assert set(MANIFEST["contributes"]) == {"commands", "keybindings", "configuration"}
    assert all(name.startswith("meant.") for name in SETTINGS)


def test_a_workspace_can_name_no_program():
    assert SETTINGS["meant.path"]["scope"] == "machine"


def test_the_extension_has_the_servers_version():
    assert MANIFEST["version"] == version("meant")
