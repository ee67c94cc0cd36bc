import pytest

from meant.prose import ReadOptions
from prose.reading import check

CASES = {
    "preamble": (
        "\\documentclass{zq}\\zq{zq zq} zq\\title{On teh}\n\\begin{document}Hi",
        "On teh ¶ Hi",
    ),
    "definitions": (r"\newcommand\zq[1]{zq zq}\def\zq#1{zq}\let\zq=\zq teh", "teh"),
    "settings": (r"\setlength{\zq}{zq}\vskip 2pt\includegraphics[zq]{zq} teh", "teh"),
    "headings": (r"\section*[Short]{On teh}\label{zq}Text", "Short ¶ On teh ¶ Text"),
    "styles": (r"un\emph{believ}able {\bf teh} \textcolor{zq}{red}", "unbelievable teh red"),
    "accents": (
        "na\\\"ive r\\'{e}sum\\'e Erd\\H{o}s Stra\\ss e \\c{c}a teh",
        "naïve résumé Erdős Straße ça teh",
    ),
    "punctuation": (r"``teh''---5\%~of\ldots\ hy\-phen \enquote{so}", "“teh”—5% of… hyphen “so”"),
    "comment": ("one teh % zq\n% zq\n  two%\n\nthree", "one teh two ¶ three"),
    "references": (r"In~\cite[zq zq]{zq}, \ref {zq}, \gls{zq} teh\index{zq zq}", "In □, □, □ teh"),
    "verbatim": (
        r"Run \verb|zq}%| or \mintinline{zq}{zq} on \texttt{zq} teh",
        "Run □ or □ on □ teh",
    ),
    "addresses": (r"See \url{zq%20} or \href{zq%20}{teh page}", "See □ or teh page"),
    "maths": (r"If $\text{zq $zq$}$ or \(zq\) or $$zq$$ teh", "If □ or □ or □ teh"),
    "display": (
        "So teh\n\\begin{align*}\nzq & zq.\\label{zq}\n\\end{align*}\nThen",
        "So teh □. Then",
    ),
    "display shorthands": (r"So \beq zq \eeq in teh", "So □ in teh"),
    "counters and files": (r"Part \roman{zq} etc\@. teh \input zq", "Part □ etc. teh"),
    "unclosed maths": ("So $zq zq\n\nThen teh", "So □ ¶ Then teh"),
    "listing": ("teh\\begin{verbatim}\n{ zq $ %\n\\end{verbatim} After", "teh ¶ After"),
    "list": (r"\begin{itemize}[zq]\item teh \item[Label] two\end{itemize}", "teh ¶ Label ¶ two"),
    "table": (r"\begin{tabular}{zq} teh & \multicolumn{2}{zq}{two} \\[zq] end", "teh ¶ two ¶ end"),
    "figure": (r"\begin{figure}[htbp]\centering\caption{On teh}\end{figure}", "On teh"),
    "theorem": (r"\begin{theorem}[Main teh]It holds.\end{theorem}", "Main teh ¶ It holds."),
    "footnote": (r"So.\footnote{In teh note.} Then", "So. ¶ In teh note. ¶ Then"),
    "false branch": (r"teh \iffalse zq \ifx zq \fi zq \else shown \fi", "teh ¶ shown"),
    "macros that are words": (r"With \LaTeX\ and \dataset{} on teh", "With □ and □ on teh"),
    "unknown macros": (
        r"A \term{teh} or \gene{zq_1} \note{zq}{in teh margin}",
        "A teh or □ ¶ in teh margin",
    ),
    "unclosed argument": (r"\section{On teh", "On teh"),
    "a footnote without words": (r"So\footnote{\url{zq}} teh end", "So teh end"),
    "a definition with paragraphs": ("\\newcommand{\\zq}{zq\n\nzq zq}\n\nteh", "teh"),
    "Sweave": (
        "Is \\Sexpr{zq zq} teh\n<<zq, fig.cap='On teh'>>=\nzq$zq {\n\nzq\n@\nAfter",
        "Is □ teh ¶ On teh ¶ After",
    ),
}


@pytest.mark.parametrize("construct", CASES)
def test_reads_the_prose_beside(construct):
    check("latex", *CASES[construct])


def test_the_authors_own_macros_and_environments_can_hold_no_prose():
    source = r"A \gene{word} teh \begin{proto*}other words\end{proto*}"
    check("latex", source, "A word teh ¶ other words")
    check("latex", source, "A □ teh", ReadOptions(frozenset({"gene"}), frozenset({"proto"})))
