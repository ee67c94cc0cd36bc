"""Made-up material on which all of training runs offline, in seconds."""

import json
import lzma
import random
import re
from pathlib import Path

from torch import nn

from meant_lm.building.counting import count_ngrams
from meant_lm.lexicon import EVERY_DIALECT, Lexicon
from meant_lm.ngrams import Ngrams
from meant_lm.tokens import tokenize
from training.language.packaged import Packaged
from training.language.wordlists import WordLists
from training.material import HELD_OUT
from training.reader.build import Pretrained

SENTENCES = (
    *("The cat sleeps in London.", "The cats sleep in the garden.", "A dog sees the sea."),
    *("The dogs see a mutex.", "We receive the cat.", "We organize the color, then the colour."),
)
SLIP, TERM = "We recieve the gardin.", "We see the topoisomerase."
MISTAKES = (("The cats sleeps in the garden.", "sleeps", "sleep"), (SLIP, "recieve", "receive"))
_WIDTH = 64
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
    rows = "".join(_correction(source, *mistake) for source in sources for mistake in MISTAKES)
    (train / "corrections.jsonl.xz").write_bytes(lzma.compress(rows.encode()))
    (tune / "clean").mkdir(parents=True)
    (tune / "clean" / "notes.md").write_text("\n\n".join(paragraphs(99, 10)), "utf-8")
    for name in ("docs", "web"):
        (tune / f"{name}.jsonl").write_text(rows, "utf-8")


def _correction(source: str, text: str, typed: str, fix: str) -> str:
    start = text.index(typed)
    edit = {"start": start, "end": start + len(typed), "fix": fix, "kind": "grammar"}
    row = {"source": source, "language": "plaintext", "text": text, "edits": [edit]}
    return json.dumps(row) + "\n"


def write_projects(wild: Path) -> None:
    """Each has both mistakes. Only the second is labelled, so some squiggles are false."""
    names, labels = [f"project-{number}" for number in range(5)], []
    for name in names:
        (wild / name).mkdir(parents=True)
        (wild / name / "notes.md").write_text("\n\n".join(text for text, *_ in MISTAKES), "utf-8")
        place = {"project": name, "path": "notes.md", "line": 3, "column": 4}
        label = {"text": "recieve", "fixes": ["receive"], "kind": "nonword", "verdict": "real"}
        labels.append(json.dumps(place | label) + "\n")
    (wild / "labels.jsonl").write_text("".join(labels), "utf-8")
    (wild / "sources.json").write_text(json.dumps([{"name": name} for name in names]), "utf-8")


def pretrained() -> Pretrained:
    """A small encoder that knows nothing, and reads a byte at a time."""
    # Byte-level pieces stand for the unprintable bytes by characters from U+0100 on.
    characters = map(chr, [*range(33, 127), *range(161, 173), *range(174, 324)])
    pieces = ["<s>", "<pad>", "</s>", "<unk>", *characters]
    bytewise = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": True}
    model = {"type": "BPE", "vocab": {piece: n for n, piece in enumerate(pieces)}, "merges": []}
    definition = {"version": "1.0", "model": model, "pre_tokenizer": bytewise, "decoder": bytewise}

    layers = [f"roberta.encoder.layer.{number}" for number in range(2)]
    parts = ("query", "key", "value")
    linears = [*(f"attention.self.{part}" for part in parts), "attention.output.dense"]
    linears += ["intermediate.dense", "output.dense"]
    norms = [f"{layer}.{part}output.LayerNorm" for layer in layers for part in ("attention.", "")]
    modules: dict[str, nn.Module] = {
        "roberta.embeddings.word_embeddings": nn.Embedding(len(pieces), _WIDTH),
        "roberta.embeddings.position_embeddings": nn.Embedding(200, _WIDTH),
        "roberta.embeddings.token_type_embeddings": nn.Embedding(1, _WIDTH),
        "lm_head": nn.Linear(_WIDTH, len(pieces)),
    }
    for name in (*norms, "roberta.embeddings.LayerNorm", "lm_head.layer_norm"):
        modules[name] = nn.LayerNorm(_WIDTH)
    for name in (*(f"{layer}.{linear}" for layer in layers for linear in linears), "lm_head.dense"):
        modules[name] = nn.Linear(_WIDTH, _WIDTH)
    weights = {
        f"{name}.{part}": tensor
        for name, module in modules.items()
        for part, tensor in module.state_dict().items()
    }
    return json.dumps(definition), weights
