"""`meant model info`."""

from argparse import Namespace

from meant.cli.inputs.search import current_project
from meant.cli.running.models import Models
from meant.cli.terminal import print_facts, tell


def run(args: Namespace) -> int:
    project = current_project()
    is_off = project.settings.deep == "off"
    models = Models(project.settings, "off" if is_off else "auto")
    for message in (*project.problems, *models.notes):
        tell(message)
    state = "on" if models.checker.reader else "off in the settings" if is_off else "cannot run"
    print_facts(models.checker.model.describe() | {"deep reading": state})
    return 0
