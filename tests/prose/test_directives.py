import re

import pytest

from prose.reading import read_as, texts

COMMENTS = {
    "markdown": "<!-- {} -->",
    "mdx": "{{/* {} */}}",
    "html": "<!--{}-->",
    "latex": "% {}",
    "rst": ".. {}",
    "typst": "// {}",
    "asciidoc": "// {}",
    "org": "# {}",
    "git-commit": "# {}",
    "plaintext": "{}",
    "python": "# {}",
    "c": "/* {} */",
}


def checked(language, source):
    """The words that are read, and not silenced."""
    prose = read_as(language, source)
    return " ".join(
        word[0]
        for passage in prose.passages
        for word in re.finditer(r"\w+", passage.text)
        if not any(start <= passage.span(*word.span())[0] < end for start, end in prose.silenced)
    )


@pytest.mark.parametrize("language", COMMENTS)
@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["one", "meant: off", "two", "meant: on", "three"], "one three"),
        (["one", "cSpell:disable", "two", "spell-checker: enable", "three"], "one three"),
        (["one", "meant: off", "two", "three"], "one"),
        (["one", "meant: ignore-next-line", "two", "three"], "one three"),
        (["one", "cspell::disable-next-line", "two", "three"], "one three"),
    ],
)
def test_directives_silence_text_in_every_format(language, lines, expected):
    comment = COMMENTS[language]
    prose = comment if language in ("python", "c") else "{}"
    source = "\r\n\r\n".join((comment if ":" in line else prose).format(line) for line in lines)
    assert checked(language, source) == expected


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("markdown", "one\ntwo <!-- meant: ignore-line -->\nthree"),
        ("latex", "one\ntwo % cspell:disable-line\nthree"),
        ("python", "# one\n# two  # meant: ignore-line\n# three"),
        ("python", "# one\n# two cspell:disable-line\n# three"),
        ("plaintext", "one\ntwo cspell:disable-line\nthree"),
    ],
)
def test_a_directive_silences_its_own_line(language, source):
    assert checked(language, source) == "one three"


@pytest.mark.parametrize("language", COMMENTS)
@pytest.mark.parametrize("verb", ["meant: words", "cspell:ignore", "cSpell:words", "LocalWords:"])
def test_directives_accept_words(language, verb):
    prose = read_as(language, COMMENTS[language].format(f"{verb} zorbix, O'Zq") + "\n")
    assert prose.words == {"zorbix", "O'Zq"}
    assert texts(prose) == ""


def test_front_matter_can_accept_words():
    assert read_as("markdown", "---\ncSpell:ignore: zorbix\nslug: x\n---\n").words == {"zorbix"}


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("markdown", "Write `<!-- meant: off -->`."),
        ("markdown", "```\n<!-- meant: off -->\n```"),
        ("markdown", "<!-- What I meant: off we go -->"),
        ("plaintext", "That is what I meant: words matter."),
        ("plaintext", "That is what I\nmeant: on Monday we rest.\nmeant: off we go."),
        ("python", 'text = "# meant: off"'),
    ],
)
def test_a_mention_is_no_directive(language, source):
    prose = read_as(language, source)
    assert not prose.silenced and not prose.words
