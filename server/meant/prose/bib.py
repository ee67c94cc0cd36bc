"""The names in a BibTeX file, which count as words in the papers that cite them."""

import re

from meant.prose.accents import spell_accents

_NAME_FIELD = re.compile(r"\b(?:author|editor|translator)\s*=\s*", re.IGNORECASE)
_DELIMITER = re.compile(r'\\.|[{}"]|\n\s*@')
_NAME = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")


def bib_names(source: str) -> frozenset[str]:
    """Every word of the authors', editors' and translators' names, with its accents."""
    names: set[str] = set()
    position = 0
    while field := _NAME_FIELD.search(source, position):
        position = _value_end(source, field.end())
        value = spell_accents(source[field.end() : position])
        names.update(_NAME.findall(re.sub(r"\\[a-zA-Z]+|[{}]", "", value)))
    return frozenset(name for name in names if len(name) > 1) - {"and", "others"}


def _value_end(source: str, start: int) -> int:
    if not source.startswith(("{", '"'), start):
        return start
    depth = 0
    for delimiter in _DELIMITER.finditer(source, start + 1):
        depth += {"{": 1, "}": -1}.get(delimiter[0], 0)
        closes_quote = depth == 0 and delimiter[0] == source[start] == '"'
        if depth < 0 or closes_quote or delimiter[0].endswith("@"):
            return delimiter.start()
    return len(source)
