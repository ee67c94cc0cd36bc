"""The formats that we read, by editors' language ids and by file name."""

from dataclasses import dataclass
from pathlib import PureWindowsPath


@dataclass(frozen=True)
class Format:
    name: str
    reader: str  # A module in `formats`, imported on first use.
    language_ids: str  # Besides the name; VS Code's, Neovim's and Helix's spellings.
    files: str  # Suffixes and whole names, in lower case.
    lexer: str | None = None  # For source code: Pygments' name for the language.

    @property
    def is_source_code(self) -> bool:
        return self.lexer is not None


FORMATS = (
    Format("markdown", "markdown", "md pandoc", ".md .markdown .mdown .mkd"),
    Format("quarto", "markdown", "rmd rmarkdown", ".qmd .rmd"),
    Format("plaintext", "plain", "text txt plain", ".txt .text readme"),
)  # fmt: skip

_BY_ID = {key: row for row in FORMATS for key in (row.name, *row.language_ids.split())}
_BY_FILE = {key: row for row in FORMATS for key in row.files.split()}


def format_for(language_id: str | None, file_name: str | None) -> Format | None:
    """The format of a document, or None if we do not read it.

    The editor's word counts, except that it says plain text for any language that it lacks.
    """
    by_id = _BY_ID.get((language_id or "").lower())
    if by_id and by_id.name != "plaintext":
        return by_id
    path = PureWindowsPath((file_name or "").lower())  # It splits at both kinds of slash.
    return _BY_FILE.get(path.name) or _BY_FILE.get(path.suffix) or by_id
