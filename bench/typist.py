"""A typist who takes a word from the list as soon as it is there, at the cost of one key."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from meant.prose import format_for, read
from meant_lm.predict.cursor import Cursor
from meant_lm.predict.documents import Draft
from meant_lm.predict.predictor import Predictor, Request
from meant_lm.predict.style import Writer

SHOWN = 5
OPENING_WORDS, DOCUMENTS = 400, 6
WORD = re.compile(r"[A-Za-z]+(?:'[a-z]+)?")
UNMARKED = re.compile(r"[A-Z][\w ,.;:'\"()?!-]{80,}", re.ASCII)
NO_LISTS = Writer()


def opening(paragraphs: Iterable[str]) -> str:
    """The first few hundred words of a document's paragraphs that have no markup, as one."""
    lines = (" ".join(paragraph.replace("’", "'").split()) for paragraph in paragraphs)
    kept = [line for line in lines if UNMARKED.fullmatch(line) and "_" not in line]
    return " ".join(" ".join(kept).split()[:OPENING_WORDS])


def openings(folder: Path) -> list[str]:
    paths = sorted(path for path in folder.iterdir() if path.suffix in (".md", ".txt"))
    return [opening(path.read_text("utf-8").split("\n\n")) for path in paths]


def project_openings(folder: Path) -> list[str]:
    """Of the first few documents that are long enough. Code and maths stay as placeholders."""
    texts = []
    for path in sorted(folder.rglob("*.*")):
        if format := format_for(None, path.name):
            passages = read(path.read_text("utf-8"), format).passages
            words = [word for each in passages if len(each.text) > 80 for word in each.text.split()]
            if len(words) >= OPENING_WORDS:
                texts.append(" ".join(words[:OPENING_WORDS]).replace("’", "'"))
    return texts[:DOCUMENTS]


def request_at(text: str, offset: int) -> Request | None:
    cursor = Cursor.at(text[:offset], offset)
    return cursor and Request(Draft([text[: offset - len(cursor.typed)]]), cursor, NO_LISTS)


def type_out(predictor: Predictor, texts: Iterable[str]) -> dict[str, float]:
    """Per cent of keys saved, and of words that were offered before their first letter."""
    tally = Counter[str]()
    for text in texts:
        for match in WORD.finditer(text):
            word = match[0].lower()
            tally.update(words=1, keys=len(word) + 1)
            for letters in range(len(word)):
                request = request_at(text, match.start() + letters)
                listed = predictor.predict(request, SHOWN) if request else []
                shown = [each.word.lower() for each in listed]
                if not letters:
                    tally.update(first=word in shown[:1], top_three=word in shown[:3])
                if word in shown:
                    tally["saved"] += len(word) - letters
                    break
    return {
        "words": tally["words"],
        "keys saved": 100 * tally["saved"] / tally["keys"],
        "first": 100 * tally["first"] / tally["words"],
        "top three": 100 * tally["top_three"] / tally["words"],
    }
