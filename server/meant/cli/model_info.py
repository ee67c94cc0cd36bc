"""`meant model info`."""

from argparse import Namespace

from meant.cli.files import current_project
from meant.cli.models import Depth, Models
from meant.cli.terminal import print_facts, tell
from meant.project import deep_folder
from meant.settings import Settings
from meant_lm.deep import store


def run(args: Namespace) -> int:
    project = current_project()
    models = Models(project.settings, Depth.SHALLOW)
    for message in (*project.problems, *models.notes):
        tell(message)
    print_facts(models.checker.model.describe() | {"deep model": _deep_state(project.settings)})
    return 0


def _deep_state(settings: Settings) -> str:
    folder = deep_folder(settings)
    if not store.is_installed():
        return "needs Meant's deep extra"
    if not store.is_ready(folder):
        return f"not downloaded ({store.DOWNLOAD_MB} MB, with `meant model download`)"
    return f"{folder} (turned off in the settings)" if settings.deep == "off" else str(folder)
