"""What holds in every format: roles, and the text that is not the writer's to change."""

import pytest

from meant.prose import ReadOptions
from prose.reading import check, fixed, read_as


@pytest.mark.parametrize(
    ("language", "source", "roles"),
    [
        ("markdown", "# Top\nOne.\n\n*two.*\n\n- Three.\n\nA label\n\nUnder\n=====", "HPPFFH"),
        ("markdown", "Run this.\n\n```\nx\n```\n\nand stop.\n\n$$x$$\n\nwhere x.", "PFF"),
        ("markdown", "We need:\n\n- Eggs.\n\nand milk.\n\nThen bake.", "PFFP"),
        ("markdown", "---\ntitle: Top\nsummary: It is.\n---\n<h2>Top</h2>\n\n| A. |\n|-|", "HFHF"),
        ("mdx", "<Tab>\n\n## Top\n\none.\n\n</Tab>", "HP"),
        ("html", "<h1>Top</h1><p>one.</p>\n<p><b>two</b>.<li>Three.<p>four.", "HPPFF"),
        (
            "latex",
            "\\section{Top}\\label{a}\none.\\footnote{Two.} Then.\n\n\\caption{So.}",
            "HPFFF",
        ),
        ("latex", "So\n\\[ x \\]\n\nwhere it is.\n\nthen this.", "FFF"),
        ("rst", "Top\n===\n\none.\n\nSee::\n\n  x\n\nand so.\n\n- Item.", "HPPFF"),
        ("typst", "= Top\none.\n\n- Item.\n\n#heading[Top]", "HPFH"),
        ("asciidoc", "== Top\n\none.\n\n.Title\n* Item.\n\nUnder\n-----", "HPHFH"),
        ("org", "#+title: Top\n* Top\none.\n\n- Item.", "HHPF"),
        ("plaintext", "Top\n===\n\none.\n\n- Item.", "HPF"),
        ("git-commit", "fix: mend it.\n\nIt broke.", "FP"),
        ("rd", "\\title{Top}\\description{It is.}", "HF"),
    ],
)
def test_a_paragraph_is_running_prose_that_starts_a_sentence(language, source, roles):
    for saved in (source, "\ufeff" + source.replace("\n", "\r\n")):
        assert "".join(p.role.name[0] for p in read_as(language, saved).passages) == roles


@pytest.mark.parametrize(
    ("language", "source", "expected"),
    [
        ("markdown", 'It said "a zq [sic] day" teh', 'It said "a □ day" teh'),
        ("markdown", 'It said "zq\'s" (*sic*), teh basic', 'It said "□", teh basic'),
        ("latex", "A zq~[\\emph{sic}] teh", "A □ teh"),
        ("html", "A <b>zq</b> [<i>sic</i>] teh", "A □ teh"),
        ("python", "# A zq (sic!) teh", "A □ teh"),
    ],
)
def test_a_word_before_sic_is_not_read(language, source, expected):
    check(language, source, expected)


WORDS = {"equipment", "equip", "well", "known", "in", "formation", "information", "troy", "based"}


@pytest.mark.parametrize(
    ("language", "source", "expected"),
    [
        ("plaintext", "Equip-\n  ment is well-\r\nknown", "Equipment is well-known"),
        ("markdown", "> in-\n> formation", "information"),
        ("latex", "a labora-\ntroy", "a laboratroy"),
        ("python", "# it is zorbix-\n# based", "it is zorbix-based"),
        ("rst", "pre-\nand post-war, anti-\nWar -\nnow", "pre- and post-war, anti- War - now"),
    ],
)
def test_a_word_that_a_line_end_breaks_is_whole(language, source, expected):
    (passage,) = read_as(language, source).passages
    assert passage.unhyphenated(WORDS.__contains__).text == expected


def test_a_fix_inside_a_broken_word_keeps_the_break():
    prose = read_as("plaintext", "a labora-\ntroy here")
    passage = prose.passages[0].unhyphenated(WORDS.__contains__)
    assert fixed(prose, passage, 2, 12, "laboratory") == ("a labora-\ntory here", True)


GRID_TABLE = """
+------+-------+-----+
| Name | Dutch | Use |
+======+=======+=====+
| teh  | zq    | one |
+------+-------+-----+
"""


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("markdown", "| Name | German | Use |\n|-|-|-|\n| teh | zq | one |"),
        ("markdown", "Name | Text (Français) | Use\n-|-|-\nteh | zq \\| zq | one"),
        ("org", "| Name | Deutsch | Use |\n|---+---+---|\n| teh | zq | one |"),
        ("rst", GRID_TABLE),
        ("rst", "==== ===== ===\nName  Dutch  Use\nteh   zq     one\n==== ===== ==="),
        ("rst", ".. list-table::\n\n * - Name\n   - Dutch\n   - Use\n * - teh\n   - zq\n   - one"),
        ("asciidoc", "|===\n|Name |Polish |Use\n\n|teh\n|zq\n|one\n|==="),
        (
            "latex",
            "\\begin{tabular}{lll}Name & \\emph{Latin} & Use \\\\\n\nteh & zq & one\\end{tabular}",
        ),
        ("html", "<table>\n<tr><th>Name<th><b>Irish</b><th>Use\n<tr><td>teh<td>zq<td>one</table>"),
    ],
)
def test_a_column_in_another_language_is_not_read(language, source):
    check(language, source, "Name ¶ Use ¶ teh ¶ one")


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("en | pt-BR | de", "one"),
        ("ID | English | Spanish translation", "one ¶ two"),
        ("No | It | Is", "one ¶ two ¶ three"),
        ("Site | French patients | English", "one ¶ two ¶ three"),
    ],
)
def test_a_header_has_to_name_the_language(header, expected):
    source = f"{header}\n-|-|-\none | two | three"
    prose = read_as("markdown", source)
    assert " ¶ ".join(p.text for p in prose.passages if p.start > len(header)) == expected


MIT = """The above copyright notice and this permission notice shall be included in all
copies or substantial portions of the Software."""
BSD = """Neither the name of Zorbix nor the names of its contributors may be used to endorse or
promote products derived from this software without specific prior written permission."""
GPL = """This program is distributed in the hope that it will be useful, but WITHOUT ANY WARRANTY;
without even the implied warranty of MERCHANTABILITY or FITNESS FOR A PARTICULAR PURPOSE."""


@pytest.mark.parametrize("paragraph", [MIT, BSD, GPL])
@pytest.mark.parametrize(
    ("language", "leader"), [("plaintext", ""), ("markdown", "> "), ("c", "// ")]
)
def test_a_paragraph_of_a_standard_licence_is_not_read(language, leader, paragraph):
    lines = f"{paragraph}\n\nWe wrote teh rest.".splitlines()
    check(language, "".join(f"{leader}{line}\n" for line in lines), "We wrote teh rest.")


def test_prose_about_licences_is_read():
    source = "Keep the copyright notice in all copies of teh software, whatever you make of it."
    check("markdown", source, source)


def test_an_ignored_span_is_one_unreadable_word():
    def ignore(source):
        return [(source.index("zq"), source.rindex("zq") + 2)]

    check(
        "markdown", "See zq zq\n\nzq in teh end", "See □ ¶ □ in teh end", ReadOptions(ignore=ignore)
    )
