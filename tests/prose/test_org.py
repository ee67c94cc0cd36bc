import pytest

from prose.reading import check

CASES = {
    "keywords": ("#+TITLE: On teh\n#+STARTUP: zq\nText", "On teh ¶ Text"),
    "heading": ("* TODO [#A] NASA teh [1/2] :zq:zq:\nText\n** Two", "NASA teh ¶ Text ¶ Two"),
    "planning": ("* teh\n  SCHEDULED: <2030-01-01 Zq>\n  :PROPERTIES:\n  :ZQ: zq\n  :END:", "teh"),
    "source block": ("#+BEGIN_SRC zq\nzq\n\n#+END_SRC\n#+RESULTS:\n: zq\nteh", "teh"),
    "quote block": ("#+begin_quote\nIn teh\nquote\n#+end_quote", "In teh quote"),
    "comment": ("# zq\nteh", "teh"),
    "items": ("- [X] one :: teh\n  two\n1) three", "one ¶ teh two ¶ three"),
    "table": ("| one | teh |\n|-----+-----|\n#+TBLFM: zq", "one ¶ teh"),
    "code": ("Run =zq=, ~zq = zq~, `zq' or src_zq{zq} teh", "Run □, □, □ or □ teh"),
    "calls and scripts": ("Run call_zq(zq) on x_{zq} teh", "Run □ on x□ teh"),
    "emphasis": ("*One* /teh/ _two_ a/b/c", "One teh two a/b/c"),
    "links": ("See [[zq][teh page]], [[zq]]<<zq>> or [cite:@zq]", "See teh page, □ or □"),
    "footnotes": ("So[fn:zq] teh[fn::A note]\n\n[fn:zq] Two", "So teh ¶ A note ¶ Two"),
    "maths": ("If $zq$, \\(zq\\) or \\zq teh\n\\begin{zq}\nzq\n\\end{zq}", "If □, □ or □ teh □"),
    "macros and dates": ("On [2030-01-01 Zq] {{{zq(zq)}}} @@zq:zq@@teh", "On □ □ teh"),
    "radio target": ("A <<<zq zq>>> is teh", "A □ is teh"),
}


@pytest.mark.parametrize("construct", CASES)
def test_reads_the_prose_beside(construct):
    check("org", *CASES[construct])
