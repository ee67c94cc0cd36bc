"""Readers of general English. Each yields a file's documents as lists of paragraphs."""

import json
import re
from collections.abc import Iterator
from xml.etree import ElementTree

import mwparserfromhell
from nltk.tokenize.treebank import TreebankWordDetokenizer

from training.language.corpus.cleaning import CODE

_EVALUATION_ARTICLES = {
    "Antonín Dvořák",
    "Brock Holt",
    "Daniel Bernoulli",
    "Emperor Norton",
    "Évariste Galois",
    "Ichiyō Higuchi",
    "Matthew Goode",
    "Otto Jespersen",
    "Pierre Charles L'Enfant",
    "Yuen Ren Chao",
    "Zaha Hadid",
}


def speech(text: str) -> Iterator[list[str]]:
    yield re.sub(r"\[.*?\]", "", text).splitlines()


def wikipedia_summaries(text: str) -> Iterator[list[str]]:
    for article in json.loads(text).values():
        if article["title"] not in _EVALUATION_ARTICLES:
            yield article["extract"].splitlines()


_WIKI_APPENDIX = re.compile(r"==\s*(?:See also|References|Notes|Further reading|External links)")
_WIKI_ASIDES = re.compile(
    r"<ref[^>]*/>|<ref.*?</ref>|<gallery.*?</gallery>|^\{\|.*?^\|\}|^\[\[(?:File|Image):[^\n]*",
    re.DOTALL | re.MULTILINE,
)


def wikipedia_dump(text: str) -> Iterator[list[str]]:
    for page in ElementTree.fromstring(text).iterfind("{*}page"):
        if page.find("{*}redirect") is not None:
            continue
        if page.findtext("{*}title") in _EVALUATION_ARTICLES:
            continue
        source = _WIKI_APPENDIX.split(page.findtext("{*}revision/{*}text", ""))[0]
        source = re.sub(r"(?s)<(math|code)\b.*?</\1>", CODE, _WIKI_ASIDES.sub("", source))
        # A template inside a sentence stands for words: a measure, a name, a pronunciation.
        source = re.sub(r"(?<=[ (])\{\{", CODE + "{{", source)
        yield mwparserfromhell.parse(source).strip_code().splitlines()


def masc(text: str) -> Iterator[list[str]]:
    """A file of the tagged corpus, which has a sentence a line and `word_TAG` tokens."""
    paragraphs = []
    for block in text.split("\n\n"):
        tokens = [token.rpartition("_")[0] for token in block.split()]
        paragraphs.append(detokenise(tokens))
    yield paragraphs


def detokenise(tokens: list[str]) -> str:
    text = TreebankWordDetokenizer().detokenize(tokens)
    text = re.sub(r" (n[’']t|[’'](?:s|m|d|re|ve|ll))\b", r"\1", text, flags=re.IGNORECASE)
    text = re.sub(r'" ?([^"]*?) ?"', r' "\1" ', text)
    text = re.sub(r" +([.,;:?!)”’](?!\w))", r"\1", text)
    text = re.sub(r"([(“‘]) +", r"\1", text)
    return " ".join(text.split())


def wordnet(text: str) -> Iterator[list[str]]:
    """The example sentences of a WordNet data file, and its longer definitions."""
    for line in text.splitlines():
        gloss = line.partition(" | ")[2]
        examples = [example[0].upper() + example[1:] for example in re.findall(r'"(.+?)"', gloss)]
        parts = [*gloss.partition('"')[0].split(";"), *examples]
        yield [part for part in parts if len(part.split()) > 3]


_GAME_TEXT_KEYS = {"description", "text", "dynamic_line", "yes", "no", "describe", "offer"}


def cataclysm(text: str) -> Iterator[list[str]]:
    """The dialogue and descriptions in one of the game's JSON files."""
    lines = [line for string in _game_text(json.loads(text)) for line in string.splitlines()]
    yield [re.sub(r"<\w+>|%\d?\$?[sd]", CODE, re.sub(r"</?color\w*>", "", line)) for line in lines]


def _game_text(value: object, wanted: bool = False) -> Iterator[str]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _game_text(item, key in _GAME_TEXT_KEYS or (wanted and key == "str"))
    elif isinstance(value, list):
        for item in value:
            yield from _game_text(item, wanted)
    elif wanted and isinstance(value, str):
        yield value


def recipes(text: str) -> Iterator[list[str]]:
    for recipe in json.loads(text).values():
        yield [step.replace(" ()", "") for step in recipe["steps"]]


def book(text: str) -> Iterator[list[str]]:
    """Plain text with blank lines between paragraphs and _underscores_ for italics."""
    yield re.split(r"\n\s*\n", text.replace("_", "").replace("`", "'"))
