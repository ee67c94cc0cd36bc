"""Commit messages, as git and Jujutsu hand them to the editor."""

import re
from collections.abc import Iterator

from meant.prose.block import Block, Region
from meant.prose.formats import plain
from meant.prose.mask import BREAK, COMMENT, OPAQUE, ReadOptions
from meant.prose.passage import Role
from meant.prose.rules import Rule, apply_rules
from meant.prose.splitter import PARAGRAPHS, Splitter, probing
from meant.prose.table import Format

_RULES = (
    Rule("```", BREAK, r"^```(?s:.*?)(?:^```|\Z)"),
    Rule("", COMMENT, r"^(?:#|JJ:).*"),
    Rule(
        ": ", BREAK, r"^(?:[A-Z][a-zA-Z]*+(?>(?:-[a-zA-Z]++)+)|Cc|Fixes|Closes|Refs|Link|Bug): .*"
    ),
    Rule("Merge ", OPAQUE, r"(\bMerge (?:remote-tracking )?(?:branch|tag) )'[^'\n]*+'.*"),
    Rule(
        "\n", BREAK, r"(?<=\n)[ \t]*+\n(?>(?:(?: {4}|\t)(?![ \t]*+[-*] ).*+\n?)+)"
    ),  # Pasted output.
)
# The subject's prefixes: "fixup!", "[net]", "feat(parser)!:", "drm/i915:".
_PREFIXES = Rule(
    "", BREAK, r"\A\s*+(?>(?:\w++! |\[[^\[\]\n]*+\] ?|[\w./*-]++(?:\([^()\n]*+\))?!?: )+)"
)
_SUBJECT = re.compile(r"(?>(?:\s++|(?:#|JJ:).*+)*).*+")
_DIFF = re.compile(r"\n(?:\S++ -++ >8 -|diff --git |JJ: ignore-rest)")


def blocks(text: str, format: Format, options: ReadOptions) -> Iterator[Block]:
    diff = _DIFF.search(f"\n{text}")
    message = text[: diff.start()] if diff else text
    subject = found[0] if (found := _SUBJECT.match(message)) else ""
    yield Block(
        subject,
        plain.mask(apply_rules((*_RULES, _PREFIXES), subject)),
        [Region(0, len(subject), Role.FRAGMENT)],
    )
    yield from _splitter.blocks(message, len(subject))
    yield Block(text[len(message) :], BREAK * (len(text) - len(message)))


def _read(text: str) -> Block:
    return Block(text, plain.mask(apply_rules(_RULES, text)))


_splitter = Splitter(probing(_read), rf"{PARAGRAPHS}(?=\S)")
