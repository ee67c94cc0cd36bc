"""Source to prose: ask the format for a mask, and cut the mask into passages."""

import re
from collections.abc import Iterator
from importlib import import_module

from meant.prose.directives import read_directives
from meant.prose.layout import INVISIBLE, Layout
from meant.prose.mask import BREAK, ReadOptions, blank_mask
from meant.prose.memo import Memo
from meant.prose.passage import Passage, Prose
from meant.prose.table import Format

_STRETCH = re.compile(rf"[^\s{INVISIBLE}][^{BREAK}]*")
_LETTER = re.compile(r"[^\W\d_]")
_DEFAULT_OPTIONS = ReadOptions()


def read(source: str, format: Format, options: ReadOptions = _DEFAULT_OPTIONS) -> Prose:
    """Raises TooComplexError if the markup is nested too deeply."""
    text = blank_mask(source)
    reader = import_module(f"meant.prose.formats.{format.reader}")
    if format.lexer:
        mask, identifiers = reader.mask_and_identifiers(text, format.lexer)
    else:
        mask, identifiers = reader.mask(text, options), frozenset()
    words, silenced = read_directives(text, mask)
    return Prose(
        source, tuple(_passages(mask)), words, identifiers, silenced, format.is_source_code
    )


def _passages(mask: str) -> Iterator[Passage]:
    layout_of = _layouts.start_read()
    for stretch in _STRETCH.finditer(mask):
        if layout := layout_of(stretch[0]):
            start = stretch.start()
            yield Passage(layout.text, start, start + len(layout.mask), layout)


def _layout(stretch: str) -> Layout | None:
    """None if there is no word to check. Closing markup stays, so a cursor after it is found."""
    if not _LETTER.search(stretch):
        return None
    layout = Layout.of(stretch.rstrip())
    if layout.text.endswith(" "):  # A space before invisible markup.
        layout = Layout.of(layout.mask[: layout.origin(len(layout.text) - 1)[0]])
    return layout


_layouts = Memo(_layout)
