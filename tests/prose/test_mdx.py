import pytest

from prose.reading import check

CASES = {
    "modules": (
        "---\nzq: 1\n---\nimport Zq from 'zq'\nexport const zq = {\n  zq: 1}\n\nteh",
        "teh",
    ),
    "a sentence about imports": ("We\nimport teh data.", "We import teh data."),
    "expression": ('Hello {zq({zq: "}"})} and teh {/* zq */} end', "Hello □ and teh end"),
    "component": (
        "<Zq on={() => zq > 1}>\n  <Zq>\n    In teh\n    tab\n  </Zq>\n</Zq>",
        "In teh tab",
    ),
    "inline component": ('Press <Zq zq="zq" /> on <Zq>teh</Zq> left', "Press □ on teh left"),
    "code": ("Use `{` in teh\n\n  ```\n  zq {\n\n  zq\n  ```\n\nAfter", "Use □ in teh ¶ After"),
    "unclosed expression": ("A {zq\n\nAfter teh", "A □ ¶ After teh"),
}


@pytest.mark.parametrize("construct", CASES)
def test_reads_the_prose_beside(construct):
    check("mdx", *CASES[construct])
