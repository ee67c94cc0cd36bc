import json
import runpy
from importlib.metadata import version
from pathlib import Path

EXTENSION = Path(__file__).parents[2] / "vscode-extension"
MANIFEST = json.loads((EXTENSION / "package.json").read_text("utf-8"))
SETTINGS = MANIFEST["contributes"]["configuration"]["properties"]


def test_the_extension_lists_the_servers_settings():
    expected = runpy.run_path(str(EXTENSION / "scripts/sync_settings.py"))["settings"]()
    assert expected == SETTINGS, "run vscode-extension/scripts/sync_settings.py"


def test_a_workspace_can_name_no_program_and_start_no_download():
    for name in ("meant.path", "meant.deep", "meant.deepModel"):
        assert SETTINGS[name]["scope"] == "machine"


def test_the_extension_has_the_servers_version():
    assert MANIFEST["version"] == version("meant")
