import pytest

from prose.reading import check

CASES = {
    "subject": ("Fix teh view\nIt was\nbroken.", "Fix teh view ¶ It was broken."),
    "prefixes": ("fixup! feat(zq)!: fix teh view", "fix teh view"),
    "comments": ("Fix teh view\n\n# zq\n#\tzq\nJJ: zq", "Fix teh view"),
    "scissors": ("Fix teh\n# ------ >8 ------\nzq\ndiff --git zq\n+zq", "Fix teh"),
    "trailers": ("Fix teh\n\nSigned-off-by: Zq <zq@example.org>\nFixes: zq", "Fix teh"),
    "output": (
        "Fix\n\nIt said:\n\n    zq zq\n\nIn teh end\n```\nzq\n```",
        "Fix ¶ It said: ¶ In teh end",
    ),
    "items": ("Fix\n\n    - teh one\n    - two", "Fix ¶ teh one ¶ two"),
    "merge": ("Merge branch 'zq' into zq\n\nFor teh fix", "Merge branch □ ¶ For teh fix"),
}


@pytest.mark.parametrize("construct", CASES)
def test_reads_the_prose_beside(construct):
    check("git-commit", *CASES[construct])
