"""Carries a change to a passage's text over to its source, and leaves the markup standing."""

from collections.abc import Callable
from dataclasses import dataclass
from difflib import SequenceMatcher

from meant.prose.layout import Layout


@dataclass
class _Letter:
    """One character of the text, with the invisible source before it."""

    shown: str
    before: str
    source: str
    remains: str  # What is left of `source` if the character goes: the markup around a space.

    @property
    def ends_line(self) -> bool:
        return self.shown == " " and any(end in self.source for end in "\r\n")


def rewrite(
    layout: Layout,
    source: str,
    base: int,
    start: int,
    end: int,
    replacement: str,
    escape: Callable[[str], str],
) -> str:
    """New source for `layout.text[start:end]`, whose mask begins at `base` in `source`."""
    if start == end:
        return escape(replacement)
    low, high = layout.origin(start)[0], layout.origin(end - 1)[1]
    # A range that cuts a ligature in two has to spell out the other half.
    while start > 0 and layout.origin(start - 1)[0] == low:
        start -= 1
        replacement = layout.text[start] + replacement
    while end < len(layout.text) and layout.origin(end)[1] == high:
        replacement += layout.text[end]
        end += 1

    letters = _letters(layout, source, base, start, end)
    written, dropped = _align(letters, replacement, escape)

    def is_lone_space(index: int) -> bool:
        if not 0 <= index < len(layout.text):
            return False
        low, high = layout.origin(index)
        return source[base + low : base + high] == " "

    line_ends = [letter.source for letter in dropped if letter.ends_line and not letter.remains]
    _keep_line_ends(written, line_ends, is_lone_space(start - 1), is_lone_space(end))
    return "".join(written)


def _letters(layout: Layout, source: str, base: int, start: int, end: int) -> list[_Letter]:
    letters: list[_Letter] = []
    reached = layout.origin(start)[0]
    for index in range(start, end):
        low, high = layout.origin(index)
        shown, written = layout.text[index], source[base + low : base + high]
        if low < reached:  # The second letter of a ligature.
            letters[-1].source, written = letters[-1].shown, shown
        painted = zip(written, layout.mask[low:high], strict=False) if shown == " " else ()
        remains = "".join(char for char, paint in painted if not paint.isspace())
        letters.append(_Letter(shown, source[base + reached : base + low], written, remains))
        reached = high
    return letters


def _align(
    letters: list[_Letter], replacement: str, escape: Callable[[str], str]
) -> tuple[list[str], list[_Letter]]:
    """The new source in parts, and the letters that it drops."""
    written: list[str] = []
    dropped: list[_Letter] = []
    for is_kept, low, high, new in _changes(letters, replacement):
        for number, letter in enumerate(letters[low:high]):
            if is_kept:
                written += [letter.before, letter.source]
            else:
                written += [letter.before, letter.remains, *map(escape, new[number : number + 1])]
                dropped.append(letter)
        written += map(escape, new[high - low :])
    return written, dropped


def _changes(letters: list[_Letter], new: str) -> list[tuple[bool, int, int, str]]:
    """Each stretch of letters, whether it stays, and the text that takes its place."""
    old = "".join(letter.shown for letter in letters)
    cut = len(old) - len(new)
    # "the *the*" can lose either word. Take the one that leaves no markup around nothing.
    cuts = [at for at in range(len(new) + 1) if cut > 0 and old[:at] + old[at + cut :] == new]
    if cuts:
        at = min(cuts, key=lambda at: _damage(letters[at : at + cut]))
        return [(True, 0, at, ""), (False, at, at + cut, ""), (True, at + cut, len(old), "")]
    return [
        (tag == "equal", low, high, new[new_low:new_high])
        for tag, low, high, new_low, new_high in SequenceMatcher(None, old, new).get_opcodes()
    ]


def _damage(cut: list[_Letter]) -> tuple[int, bool, bool]:
    """Prefer to cut whole words, with the space that holds no markup on their side."""
    splits_word = " " not in (cut[0].shown, cut[-1].shown)
    strands_markup = (
        (cut[0].remains and cut[0].source.endswith(cut[0].remains))
        or (cut[-1].remains and cut[-1].source.startswith(cut[-1].remains))
        or any(letter.before for letter in cut[1:])
    )
    return splits_word, bool(strands_markup), any(letter.ends_line for letter in cut)


def _keep_line_ends(
    written: list[str], line_ends: list[str], space_before: bool, space_after: bool
) -> None:
    """Move dropped line ends, each with the next line's leader, to the nearest spaces."""
    while line_ends and " " in written:
        written[written.index(" ")] = line_ends.pop()
    if line_ends and space_after and line_ends[0].endswith(" "):
        written.append(line_ends[0][:-1])
    elif line_ends and space_before:
        written.insert(0, line_ends[0])
