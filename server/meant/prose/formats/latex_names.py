"""What the macros and environments of LaTeX and its common packages do with their arguments."""

import re

from meant.prose.mask import BREAK, MARKUP
from meant.prose.rules import names

_STYLES = names("""
    emph textbf textit textsl textup textrm textmd textnormal underline uline ul hl mbox text fbox
    alert structure MakeUppercase MakeLowercase uppercase lowercase ensuretext sout
    em bf it sl rm sf sc bfseries itshape slshape scshape upshape rmfamily sffamily mdseries
    normalfont tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge
    centering raggedright raggedleft noindent indent protect relax xspace nolinebreak nobreak
    allowbreak sloppy fussy ignorespaces unskip leavevmode qed qedhere pause selectfont
    footnotemark phantomsection boldmath unboldmath @ frenchspacing displaystyle textsf textsc
""")
_SPACES = names("quad qquad space enspace thinspace hfill linebreak newline nobreakspace")
_BREAKS = names("""
    par newpage clearpage cleardoublepage pagebreak maketitle tableofcontents listoffigures
    listoftables appendix frontmatter mainmatter backmatter smallskip medskip bigskip vfill hline
    toprule midrule bottomrule and tabularnewline newblock makeatletter makeatother else fi
""")
# They print nothing of their own. A group after one is part of the running text.
SILENT = (
    dict.fromkeys(_STYLES, MARKUP) | dict.fromkeys(_SPACES, " ") | dict.fromkeys(_BREAKS, BREAK)
)
QUOTES = names("enquote textquote say")
SYMBOLS = {
    "ldots": "…", "dots": "…", "textellipsis": "…", "textendash": "–", "textemdash": "—",
    "textquoteright": "’", "textquoteleft": "‘", "textquotesingle": "'", "slash": "/",
    "textquotedblleft": "“", "textquotedblright": "”", "hyp": "-",
}  # fmt: skip

TITLES = names("""
    part chapter section subsection subsubsection paragraph subparagraph title subtitle frametitle
    framesubtitle addchap addsec
""")
# Their last argument is a passage of its own.
HEADINGS = TITLES | names("""
    caption subcaption footnote footnotetext endnote marginpar sidenote thanks abstract keywords
    epigraph todo intertext subfloat subfigure
""")

# The number of arguments to skip. What follows them is running text.
SKIPPED_ARGUMENTS = {
    **dict.fromkeys(
        names("""
            glossary nocite vspace hspace color textcolor colorbox href hyperlink
            hypertarget parbox raisebox scalebox rotatebox phantom hphantom vphantom cline
            cmidrule rowcolor cellcolor thispagestyle pagestyle pagenumbering addvspace
            selectlanguage fontfamily fontseries
            fontshape enlargethispage stepcounter refstepcounter captionof linespread
        """),
        1,
    ),
    **dict.fromkeys(
        names("""
            setlength addtolength setcounter addtocounter multicolumn multirow resizebox fcolorbox
            markboth fontsize rule
        """),
        2,
    ),
    "hyperref": 0,
    "makebox": 0,
    "addcontentsline": 3,
}

# They set something up, and print nothing from any of their arguments.
SETUP = re.compile(
    r"(?:re)?new(?!term)[a-z]+|provide[a-z]+|(?:Declare|New|Renew|Provide|Require)[A-Za-z]+|[a-z]*setup"
    r"|(?:use|set|define|print|addbib)[a-z]{3,}|(?:include|bibliography)[a-z]*"
    r"|[a-z]+(?:set|style)"
    r"|documentclass|input|subfile|import|graphicspath|geometry|hyphenation|numberwithin|bibitem"
    r"|lstinputlisting|inputminted|verbatiminput|author|date|address|affiliation|affil|institute"
    r"|email|orcid|markright|Sweave[A-Za-z]+"
)

# They print a word that is not for us to check, whatever their arguments are.
OPAQUE_MACRO = re.compile(
    r"[a-z]*cite[a-z]*|[a-z]*refs?|[a-z]*refrange|(?:gls|acr)[a-z]*|ac[slf]?p?|nolinkurl"
    r"|doi|texttt|code|file|si|num|qty|unit|ang|(?:si|num|qty)(?:range|list)|ce"
    r"|ensuremath|math[a-z]+|textsuperscript|textsubscript|foreignlanguage|texorpdfstring|tikz"
    r"|arabic|roman|alph|value|ding|faicon|Sexpr",
    re.IGNORECASE,
)
INVISIBLE_MACRO = re.compile(r"index[a-z]*|[a-z]*(?:index|label)")
# The number of arguments before the text, which any character can delimit.
VERBATIM = {"verb": 0, "Verb": 0, "lstinline": 0, "path": 0, "url": 0, "mintinline": 1, "mint": 1}

MATHS_ENVIRONMENTS = names("""
    equation align alignat flalign gather multline eqnarray displaymath math split
    IEEEeqnarray dmath mathpar array cases aligned matrix pmatrix bmatrix tikzcd empheq prooftree
""")
# Not part of any package, but defined in a great many papers.
DISPLAY_SHORTHANDS = {"be": "\\ee", "beq": "\\eeq", "bea": "\\eea", "beqa": "\\eeqa"}
TABLE_ENVIRONMENTS = {
    "tabular": 1,
    "longtable": 1,
    "tblr": 1,
    "tabular*": 2,
    "tabularx": 2,
    "tabulary": 2,
}
CODE_ENVIRONMENTS = names("""
    verbatim Verbatim BVerbatim lstlisting minted alltt comment filecontents tikzpicture picture
    pspicture axis algorithmic thebibliography otherlanguage code pycode luacode sageblock asy
    circuitikz forest CCSXML Shaded Highlighting syntax macrocode
""")
