"""Long documents in each format, made of sentences that nothing was tuned to."""

import random
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

_PLAIN_SENTENCE = re.compile(r"(?<![^.] )[A-Z][A-Za-z0-9 ,;'’-]{40,220}[a-z]\.(?= )")

# One section of each. @ is a sentence, and ¤ the section's number.
PROSE = {
    "markdown": "## Part ¤\n\n@ @\n@ See **this** and `code_¤` in [a page](p¤.md).\n\n- @\n- @\n\n"
    "```sh\nrun --step ¤\n```\n\n@ @\n\n| name | use |\n|---|---|\n| `a¤` | @ |\n\n",
    "quarto": "## Part ¤ {#sec-¤}\n\n@ @\n@ See $x_¤$ and *this*.\n\n```{r}\nplot(x¤)\n```\n\n"
    "::: {.callout-note}\n@ @\n:::\n\n- @\n- @\n\n",
    "mdx": "## Part ¤\n\n@ @\n@ See **this** and `code_¤`.\n\n<Note id={¤}>\n@ @\n</Note>\n\n"
    "- @\n- @\n\n",
    "latex": "\\section{Part ¤}\\label{s¤}\n\n@ @\n@ See \\emph{this} and $x_{¤}$~\\cite{k¤}.\n\n"
    "\\begin{itemize}\n\\item @\n\\item @\n\\end{itemize}\n\n"
    "\\begin{equation}\ny = x^{¤}\n\\end{equation}\n\n@ @\n\n",
    "restructuredtext": "Part ¤\n==========\n\n@ @\n@ See **this** and ``code_¤`` in :ref:`p¤`.\n\n"
    "- @\n- @\n\n.. code-block:: sh\n\n   run --step ¤\n\n.. note::\n\n   @ @\n\n",
    "html": '<h2 id="p¤">Part ¤</h2>\n<p>@ @\n@ See <b>this</b> and <code>code_¤</code>.</p>\n'
    '<ul>\n<li>@</li>\n<li>@</li>\n</ul>\n<div class="note"><p>@ @</p></div>\n',
    "typst": "== Part ¤ <p¤>\n\n@ @\n@ See *this* and $x_¤$ and `code_¤`.\n\n- @\n- @\n\n"
    '#figure(image("f¤.png"), caption: [@])\n\n@ @\n\n',
    "asciidoc": "== Part ¤\n\n@ @\n@ See *this* and `code_¤` in <<p¤>>.\n\n* @\n* @\n\n"
    "[source,sh]\n----\nrun --step ¤\n----\n\nNOTE: @ @\n\n",
    "org": "* Part ¤\n\n@ @\n@ See *this* and ~code_¤~ in [[p¤][a page]].\n\n- @\n- @\n\n"
    "#+begin_src sh\nrun --step ¤\n#+end_src\n\n@ @\n\n",
    "plaintext": "Part ¤\n\n@ @\n@\n\n@ @ @\n@\n\n",
}
_BODY = "  for (int i = 0; i < count; i++) {\n    total += weights[i] * ¤;\n  }\n" * 4
CODE = {
    "python": 'def total_¤(weights, limit):\n    """@"""\n    total = 0\n'
    + "    for weight in weights[:limit]:\n        total += max(weight, ¤) * 2\n" * 6
    + '    # @\n    raise ValueError("The total is too large to store.")\n\n\n',
    "c": "/* @ */\nint total_¤(int *weights, int count) {\n  int total = 0;\n"
    + _BODY
    + "  // @\n  return total;\n}\n\n",
    "java": "class Total¤ {\n/** @ */\nint total(int[] weights, int count) {\n  int total = 0;\n"
    + _BODY
    + "  // @\n  return total;\n}\n}\n\n",
    "typescript": "/** @ */\nexport function total¤(weights: number[], count: number) {\n"
    + f"  let total = 0;\n{_BODY.replace('int', 'let')}"
    + '  // @\n  throw new Error("The total is too large to store.");\n}\n\n',
    "rust": "/// @\npub fn total_¤(weights: &[u32]) -> u32 {\n    let mut total = 0;\n"
    + "    for weight in weights.iter() {\n        total += weight * ¤;\n    }\n" * 4
    + "    // @\n    total\n}\n\n",
}


def sentences_of(data: Path) -> list[str]:
    texts = (path.read_text("utf-8") for path in sorted((data / "test/clean").iterdir()))
    return [each for text in texts for each in _PLAIN_SENTENCE.findall(" ".join(text.split()))]


def document(format: str, sentences: list[str], times: int) -> str:
    """20,000 words of prose or 5,000 lines of code, so many times over."""
    supply, sections = _without_end(sentences), []
    room = times * (5_000 if format in CODE else 20_000)
    while room > 0:
        template = (PROSE | CODE)[format].replace("¤", str(len(sections)))
        sections.append(re.sub("@", lambda _: next(supply), template))
        room -= sections[-1].count("\n") if format in CODE else len(sections[-1].split())
    return "".join(sections)


def _without_end(sentences: list[str]) -> Iterator[str]:
    """A sentence that comes again is made different, so that no cache has its answer."""
    yield from sentences
    for lap in count(2):
        for sentence in random.Random(lap).sample(sentences, len(sentences)):
            yield f"{sentence[:-1]} ({lap})."
