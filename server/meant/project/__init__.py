"""What lies around a document: settings, words, ignored findings and the baseline.

The editor and the command line both come through here, so they give the same findings.
"""

from meant.project.checkers import load_checker, load_reader
from meant.project.decoding import Decoded, decode
from meant.project.own_lists import Scope
from meant.project.project import Project, TooLargeError
from meant.project.root import find_root
from meant.project.settings import Settings

__all__ = [
    "Decoded",
    "Project",
    "Scope",
    "Settings",
    "TooLargeError",
    "decode",
    "find_root",
    "load_checker",
    "load_reader",
]
