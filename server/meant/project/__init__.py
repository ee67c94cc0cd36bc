"""What lies around a document: settings, word lists and ignored findings.

The editor and the command line both come through here, so they give the same findings.
"""

from meant.project.checkers import deep_folder, load_checker
from meant.project.files import Decoded, decode
from meant.project.project import Project, Scope, TooLargeError
from meant.project.root import find_root

__all__ = [
    "Decoded",
    "Project",
    "Scope",
    "TooLargeError",
    "decode",
    "deep_folder",
    "find_root",
    "load_checker",
]
