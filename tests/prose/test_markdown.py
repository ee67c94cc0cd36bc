import pytest

from prose.reading import check

CASES = {
    "headings": (
        "# On teh top {#zq}\nText\n\nUnder teh line\n===\n",
        "On teh top ¶ Text ¶ Under teh line",
    ),
    "wrapped quote": ("> One teh\n> two\nthree\n", "One teh two three"),
    "hard break": ("One teh\\\ntwo  \nthree", "One teh two three"),
    "list items": ("- [x] one teh\n  two\n  - three\n1. four", "one teh two ¶ three ¶ four"),
    "table": (
        "| one | teh `zq` |\n|--|--|\n| two<br>three | four |",
        "one ¶ teh □ ¶ two ¶ three ¶ four",
    ),
    "emphasis": ("un*believ*able __teh__ ~~old~~ ==new==", "unbelievable teh old new"),
    "code span": ("Run ``zq ` zq`` and `zq`s teh", "Run □ and □ teh"),
    "fence": ("teh\n\n```zq\nzq\n\nzq\n\n# zq\n```\n\nAfter teh", "teh ¶ After teh"),
    "fence in a list": ("1. teh\n\n   ~~~\n   zq\n   ~~~\n2. two", "teh ¶ two"),
    "unclosed fence": ("teh\n\n```\nzq\n\nzq", "teh"),
    "indented code": ("teh\n\n    zq zq\n\nAfter", "teh ¶ After"),
    "link": ('See [teh page](zq.md "zq") or <http://zq.example>.', "See teh page or □."),
    "reference link": ("See [teh page][zq] or [this].\n\n[zq]: zq.md\n", "See teh page or this."),
    "image": ("![teh logo](zq.png) and ![a badge][zq]", "teh logo ¶ and ¶ a badge"),
    "wiki link": ("See [[zq]], ![[zq.png]] and [[zq|teh note]].", "See □, □ and teh note."),
    "footnote": ("So teh[^zq] end.\n\n[^zq]: In teh note.", "So teh end. ¶ In teh note."),
    "inline note": ("So.^[In teh note.]", "So. ¶ In teh note."),
    "citation": ("As @zq20 and [see @zq, p. 3] say teh", "As □ and □ say teh"),
    "maths": (r"If $\zq$ or \(\zq\) is teh $n$th", "If □ or □ is teh □"),
    "prices": ("From $5 to teh $10", "From $5 to teh $10"),
    "display maths": ("teh\n\n$$\nzq\n\n- zq\n$$\n\nAfter", "teh ¶ After"),
    "between displays": ("$$ zq $$\nand teh\n$$ zq $$", "□ and teh □"),
    "Markdown in HTML": ("> <div>\n> Run `zq`\n> [teh](zq)\n> ```zq```", "Run □ teh"),
    "TeX": (r"If \[ zq^2 \] or \zq{zq} \[see teh\]", "If □ or □ see teh"),
    "notes": ("On #zq press ++zq+zq++ teh ^zq", "On □ press □ teh"),
    "lines for tools": ('(zq)=\n# On teh\n\n--8<-- "zq"\n\n{{% zq %}}\nText', "On teh ¶ Text"),
    "Hugo listing": ("teh\n\n{{< highlight c >}}\nzq\n{{< /highlight >}}", "teh"),
    "maths environment": ("teh\n\\begin{align}\nzq\n\\end{align}\nholds", "teh □ holds"),
    "scripts": ("H~2~O and x^2^ teh", "H□O and x teh"),
    "YAML front matter": ("---\nzq: zq\n\nzq: zq\n---\nteh\n\n---\n\nMore\n\n---\n", "teh ¶ More"),
    "TOML front matter": ("+++\nzq = 1\n+++\nteh", "teh"),
    "a rule at the top": ("---\n\nNot teh front matter\n\n---\n", "Not teh front matter"),
    "entities and escapes": (r"caf&eacute; &#x1F680; a\_b&nbsp;teh", "café 🚀 a_b teh"),
    "wide characters": ("🚀 é 日本 *teh* `é` teh", "🚀 é 日本 teh □ teh"),
    "inline HTML": ("Press <kbd>Zq</kbd> on <b>teh</b> <zq> key", "Press □ on teh □ key"),
    "HTML block": ('<div class="zq">\nIn teh box\n</div>\n\n<pre>\nzq\n\nzq\n</pre>', "In teh box"),
    "comment in sentences": (
        "<!--- Say what teh change does to `zq`. -->\n\n<!-- lint-disable zq -->\n\n"
        "<!-- cspell:ignore zq zr zs zt zu zv -->",
        "Say what teh change does to □.",
    ),
    "comment": ("One <!-- zq --> teh\n\n<!--\n\nzq\n\n-->\n[//]: # (zq)\n\n%%zq%%", "One teh"),
    "alert": (
        "> [!NOTE]\n> Mind teh gap\n\n> [!tip]- A title\n> Body",
        "Mind teh gap ¶ A title ¶ Body",
    ),
    "MkDocs admonition": (
        '!!! zq "A title"\n    One teh\n\n    Two teh\n',
        "A title ¶ One teh ¶ Two teh",
    ),
    "MkDocs tab": ('=== "A tab"\n\n    In teh tab\n', "A tab ¶ In teh tab"),
    "fenced div": (
        "::: {.zq}\nIn teh div\n:::\n\n:::zq A title\nBody\n:::",
        "In teh div ¶ A title ¶ Body",
    ),
    "MyST": ("```{note}\n:class: zq\nSee {ref}`zq` in teh note\n```", "See □ in teh note"),
    "Quarto cell": ("```{r}\n#| label: zq\n```\n\nIn [teh]{.zq} `r zq` cell", "In teh □ cell"),
    "templates": ("A {{< zq >}} or {{ zq }} {% zq %}in {zq} teh :zq:", "A □ or □ in □ teh □"),
    "Jekyll listing": ("teh\n\n{% highlight c %}\nzq\n{% endhighlight %}", "teh"),
    "definitions": ("Term\n: In teh list\n\n*[ZQ]: Long form", "Term ¶ In teh list ¶ Long form"),
    "prose in YAML": (
        "---\ntitle: On teh $x$ # zq\nslug: zq\nsummary: >-\n    One teh\n\n    two\ntags:\n"
        "  - title: zq\nlead:\n  zq: zq\n---\n",
        "On teh □ ¶ One teh ¶ two",
    ),
    "quotes in YAML": (
        "---\ntitle: 'It''s teh'\nabstract: \"A \\\"caf\\u00e9\\\"\\n\n  teh\"\n---\n",
        'It\'s teh ¶ A "café" teh',
    ),
    "prose in TOML": (
        "+++\ntitle = \"On teh\"\nzq = 'zq'\nsummary = 'In teh'\n[zq]\ntitle = 'zq'\n+++\n",
        "On teh ¶ In teh",
    ),
    "Quarto captions": (
        '```{r}\n#| label: zq\n#| fig-cap: "On teh"\n#| fig-alt: |\n#|   One\n'
        "#|   teh\n#| zq: zq\nzq\n```",
        "On teh ¶ One teh",
    ),
    "knitr captions": (
        "```{r zq, fig.cap = 'It\\'s teh \\\\zq.', zq='zq'}\nzq('zq', caption = 'On teh')\n```",
        "It's teh □. ¶ On teh",
    ),
    "a list of captions": (
        '```{r}\n#| fig-subcap:\n#|   - "On teh"\n#|   - Two\n#| zq:\n#|   - zq\n```',
        "On teh ¶ Two",
    ),
    "bookdown": (
        "See \\@ref(fig:zq) and (ref:zq) teh\n\n(ref:zq) On teh",
        "See □ and □ teh ¶ On teh",
    ),
    "raw TeX": (r"The \zq\ is \emph{teh} \zq{\zq}{a\zq{zq}}\newpage", "The □ is teh □"),
    "panels": (
        '==- :zq: On teh\nText\n\n!!!zq Mind teh\nBody [!badge zq]\n!!!\n\n:::zq zq="zq" :::',
        "On teh ¶ Text ¶ Mind teh ¶ Body □",
    ),
    "an empty header": ("|||\n|-|-|\n|one|teh|", "one ¶ teh"),
    "heading id": ("## On teh [#zq]", "On teh"),
    "numbered references": ("See [1, 2] teh\n\n[1] On teh", "See □ teh ¶ On teh"),
    "long listing": ("teh\n\n{% highlight c %}\nzq\n\nzq\n{% endhighlight %}", "teh"),
}


@pytest.mark.parametrize("construct", CASES)
def test_reads_the_prose_beside(construct):
    check("markdown", *CASES[construct])
