"""`meant model download`."""

from argparse import Namespace

from meant.cli.files import current_project
from meant.cli.models import download_deep_model
from meant.cli.terminal import tell


def run(args: Namespace) -> int:
    tell(f"The deep model is ready in {download_deep_model(current_project().settings)}.")
    return 0
