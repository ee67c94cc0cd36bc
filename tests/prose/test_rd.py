import pytest

from prose.reading import check

CASES = {
    "names": ("\\name{zq}\n\\alias{zq}\n\\title{On teh}\n\\keyword{zq}", "On teh"),
    "usage": ("\\usage{\nzq(zq)\n\n\\method{zq}{zq}(zq)\n}\n\\description{Does teh}", "Does teh"),
    "arguments": (
        "\\arguments{\n\\item{zq}{One teh}\n\n\\item{zq}{Two\n\nteh}\n}",
        "One teh ¶ Two ¶ teh",
    ),
    "list": ("\\itemize{\n\\item One teh\n\\item Two\n}", "One teh ¶ Two"),
    "section": ("\\section{On teh}{Text\\cr More}", "On teh ¶ Text ¶ More"),
    "code": (r"Use \code{\link[zq]{zq}}, \R or \eqn{zq}{zq} on teh", "Use □, □ or □ on teh"),
    "styles": (r"An \emph{odd} \href{zq\%}{teh page} at 5\%", "An odd teh page at 5%"),
    "table": (r"\tabular{zq}{one \tab teh \cr two}", "one ¶ teh ¶ two"),
    "comments": ("% zq\nOne teh % zq\ntwo\n#ifdef zq\nthree\n#endif", "One teh two ¶ three"),
    "examples": (
        "\\note{teh}\n\\examples{\nzq\n\n\\dontrun{zq}\n\nzq\n}\n\\note{After}",
        "teh ¶ After",
    ),
}


@pytest.mark.parametrize("construct", CASES)
def test_reads_the_prose_beside(construct):
    check("rd", *CASES[construct])
