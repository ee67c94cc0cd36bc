"""Commit messages, as git and Jujutsu hand them to the editor."""

from meant.prose.formats import plain
from meant.prose.mask import BREAK, COMMENT, OPAQUE, ReadOptions
from meant.prose.rules import Rule, apply_rules

_RULES = (
    Rule("", BREAK, r"^(?:\S+ -+ >8 -+|diff --git |JJ: ignore-rest)(?s:.*)"),
    Rule("```", BREAK, r"^```(?s:.*?)(?:^```|\Z)"),
    Rule("", COMMENT, r"^(?:#|JJ:).*"),
    Rule(
        ": ", BREAK, r"^(?:[A-Z][a-zA-Z]*+(?>(?:-[a-zA-Z]++)+)|Cc|Fixes|Closes|Refs|Link|Bug): .*"
    ),
    Rule("Merge ", OPAQUE, r"(\bMerge (?:remote-tracking )?(?:branch|tag) )'[^'\n]*+'.*"),
    # The subject's prefixes: "fixup!", "[net]", "feat(parser)!:", "drm/i915:".
    Rule("", BREAK, r"\A\s*+(?>(?:\w++! |\[[^\[\]\n]*+\] ?|[\w./*-]++(?:\([^()\n]*+\))?!?: )+)"),
    Rule("", BREAK, rf"\A([\s{COMMENT}]*+.*+)\n"),  # The subject stands alone.
    Rule(
        "", BREAK, r"(?<=\n)[ \t]*+\n(?>(?:(?: {4}|\t)(?![ \t]*+[-*] ).*+\n?)+)"
    ),  # Pasted output.
)


def mask(text: str, options: ReadOptions) -> str:
    return plain.mask(apply_rules(_RULES, text), options)
