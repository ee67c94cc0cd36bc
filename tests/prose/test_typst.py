import pytest

from prose.reading import check

CASES = {
    "heading": ("= On teh <zq>\nText\nwraps", "On teh ¶ Text wraps"),
    "items": ("- one teh\n  two\n+ three\n/ Term: four", "one teh two ¶ three ¶ Term: four"),
    "emphasis": ("*One* _teh_ a_b", "One teh a_b"),
    "escapes": (r"caf\u{e9} \#1 a~b -- teh", "café #1 a b – teh"),
    "raw text": ("Run `zq` teh\n```zq\nzq\n\nzq\n```\nAfter", "Run □ teh ¶ After"),
    "maths": (r"If $zq \$ zq$ is teh", "If □ is teh"),
    "references": ("As @zq:a[zq] and @zq. Then teh", "As □ and □. Then teh"),
    "comments": (
        "One // zq\nteh /* zq\n\nzq */ https://a.example/b",
        "One teh https://a.example/b",
    ),
    "statements": ('#import "zq": *\n#let zq(zq) = {\n zq\n}\n#set zq(zq: "]")\nteh', "teh"),
    "expressions": ("On #zq.zq(zq).zq() or #zq. Then #(zq + 1) teh", "On □ or □. Then □ teh"),
    "inline content": ('un#emph[believ]able #link("zq")[teh [page]]', "unbelievable teh [page]"),
    "content in code": ('#figure(zq("zq"), caption: [On teh])\nText', "On teh ¶ Text"),
    "block content": ("One\n#zq[On teh]\nTwo", "One ¶ On teh ¶ Two"),
    "footnote": ("So.#footnote[In teh note.] Then", "So. ¶ In teh note. ¶ Then"),
    "unreadable content": ("Run #raw[zq] on teh", "Run □ on teh"),
    "conditions": ("#if zq > 1 [teh one] else [two] After", "teh one ¶ two ¶ After"),
    "loop": ("#for zq in zq { zq; [In teh loop] }", "In teh loop"),
}


@pytest.mark.parametrize("construct", CASES)
def test_reads_the_prose_beside(construct):
    check("typst", *CASES[construct])
