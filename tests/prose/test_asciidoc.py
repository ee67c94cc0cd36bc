import pytest

from prose.reading import check

CASES = {
    "header": ("= On teh\nZq Zq <zq>\n:zq: zq \\\nzq\n\nText", "On teh ¶ Text"),
    "titles": ("== On teh\nText\n\n.A block\nMore", "On teh ¶ Text ¶ A block ¶ More"),
    "underlined title": ("On teh\n------\nText", "On teh ¶ Text"),
    "listing": ("[source,zq]\n----\nzq\n....\n\nzq\n----\n<1> In teh", "In teh"),
    "other fences": ("....\nzq\n....\n++++\nzq\n++++\n```zq\nzq\n```\nteh", "teh"),
    "source paragraph": ("[source]\nzq zq\n\nteh", "teh"),
    "literal paragraph": ("teh\n\n zq zq\n\n  * An item", "teh ¶ An item"),
    "comments": ("One\n// zq\nteh\n\n////\nzq\n////", "One teh"),
    "admonitions": ("NOTE: One teh\n\n[TIP]\n====\nTwo\n====", "One teh ¶ Two"),
    "items": ("* [x] one teh\n** two\n. three\n+\nfour", "one teh ¶ two ¶ three ¶ four"),
    "terms": ("one:: teh first\ntwo::\n\n  second", "one ¶ teh first ¶ two ¶ second"),
    "table": ('[cols="zq"]\n|===\n|one |teh\n2+|two\na|three\n|===', "one ¶ teh ¶ two ¶ three"),
    "block macros": ("image::zq[zq]\nifdef::zq[]\nteh\nendif::[]", "teh"),
    "code": ("Run `zq`, +zq+ or ++zq++ in C++ teh", "Run □, □ or □ in C++ teh"),
    "links": ("See https://zq[teh page^], {zq}/zq[this] or link:zq[]", "See teh page, this or □"),
    "references": ("[[zq]]See <<zq>> and <<zq,teh page>>(((zq)))", "See □ and teh page"),
    "inline macros": (
        "Press kbd:[Zq] in {zq} teh.footnote:[A note.]",
        "Press □ in □ teh. ¶ A note.",
    ),
    "emphasis": ("*One* un__believ__able [.zq]#teh# x^2^", "One unbelievable teh x"),
    "quotes": ('"`It`\'s`" caf&eacute; +\nteh', '"It\'s" café teh'),
    "a bar outside a table": ("Run `zq | zq` on teh", "Run □ on teh"),
    "a Markdown link": ("See [teh page](zq)", "See teh page"),
}


@pytest.mark.parametrize("construct", CASES)
def test_reads_the_prose_beside(construct):
    check("asciidoc", *CASES[construct])
