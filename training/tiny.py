"""Made-up material on which all of training runs offline, in seconds."""

import json
import lzma
import random
import re
from pathlib import Path

from meant_lm.building.counting import count_ngrams
from meant_lm.lexicon import EVERY_DIALECT, Lexicon
from meant_lm.ngrams import Ngrams
from meant_lm.tokens import tokenize
from training.language.packaged import Packaged
from training.language.wordlists import WordLists
from training.material import HELD_OUT

SENTENCES = (
    *("The cat sleeps in London.", "The cats sleep in the garden.", "A dog sees the sea."),
    *("The dogs see a mutex.", "We receive the cat.", "We organize the color, then the colour."),
)
SLIP, TERM = "We recieve the gardin.", "We see the topoisomerase."
_UNLISTED = ("mutex",)


def paragraphs(seed: int, count: int) -> list[str]:
    chance = random.Random(seed)
    return [" ".join(chance.choices(SENTENCES, k=3)) for _ in range(count)]


def packaged() -> Packaged:
    words = {word.lower() for word in re.findall(r"\w+", " ".join(SENTENCES))} - {"london"}
    lists = WordLists(
        scowl={w.lower(): [(10, EVERY_DIALECT, w)] for w in {*words, "London"} - {*_UNLISTED}},
        terms={},
        web_zipf={"garden": 9.0, "recieve": 3.0},
        foreign=set(),
        misspellings={"recieve": ["receive"]},
        confusables={},
        pronunciations={"see": ["S IY"], "sea": ["S IY"]},
        inflections={"cat": {"cats"}, "cats": {"cat"}},
        offensive=set(),
    )
    sources = [[*paragraphs(seed, 200), SLIP] for seed in range(3)]

    def spoken(lexicon: Lexicon) -> Ngrams:
        stream = lexicon.encode(tokenize(" ".join(SENTENCES * 3)))
        return count_ngrams([stream], int(lexicon.token.max()) + 1, (100, 100))

    varcon = [{"color": {"American": ""}, "colour": {"BritishIse": ""}}]
    return Packaged(lists, varcon, lambda: sources, 9_000, spoken)


def write_material(train: Path, tune: Path) -> None:
    """Folders laid out as the real ones are."""
    (train / "prose").mkdir(parents=True)
    sources = ["tiny/one", "tiny/two", min(HELD_OUT)]
    for seed, source in enumerate(sources):
        documents = ["\n".join([*paragraphs(10 * seed + n, 20), TERM]) for n in range(3)]
        text = "\n\n".join(documents).encode()
        (train / "prose" / f"{source.replace('/', '+')}.txt.xz").write_bytes(lzma.compress(text))
    edit = {"start": 3, "end": 10, "fix": "receive", "kind": "nonword"}
    row = {"language": "plaintext", "text": SLIP, "edits": [edit]}
    rows = "".join(json.dumps(row | {"source": source}) + "\n" for source in sources)
    (train / "corrections.jsonl.xz").write_bytes(lzma.compress(rows.encode()))
    (tune / "clean").mkdir(parents=True)
    (tune / "clean" / "notes.md").write_text("\n\n".join(paragraphs(99, 10)), "utf-8")
    (tune / "web.jsonl").write_text(rows, "utf-8")
