"""Text of a format -> passages that map back to offsets in the source."""

from meant.prose.bib import bib_names
from meant.prose.layout import PLACEHOLDER
from meant.prose.mask import ReadOptions, TooComplexError, UnreadableError
from meant.prose.passage import Passage, Prose, Role
from meant.prose.reader import read
from meant.prose.table import FORMATS, Format, format_for

__all__ = [
    "FORMATS",
    "PLACEHOLDER",
    "Format",
    "Passage",
    "Prose",
    "ReadOptions",
    "Role",
    "TooComplexError",
    "UnreadableError",
    "bib_names",
    "format_for",
    "read",
]
