"""From the training material to the reader's files."""

import random
import sysconfig
from copy import deepcopy
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file

from meant_lm.reader.pieces import Pieces
from training.material import corrections
from training.reader.casual import is_personal
from training.reader.examples import Sentence, clean_prose, comments, corrected
from training.reader.export import export
from training.reader.planting import Planter
from training.reader.tagger import Tagger, Weights
from training.reader.tuning import Lessons, tune
from training.reader.vocabulary import Vocabulary, pruned
from training.scale import Scale

BASE = "distilbert/distilroberta-base"
_SHARE_OF_NON_WORDS = 0.12
"""The lexicon finds those, so the reader's time goes to the rest."""
_SHARE_OF_THE_FIRST_RUN = 0.4
"""The mean of two runs' weights reads better than either."""


Pretrained = tuple[str, Weights]
"""A tokenizer's definition, and the encoder's weights."""


def pretrained() -> Pretrained:
    definition = Path(hf_hub_download(BASE, "tokenizer.json")).read_text("utf-8")
    return definition, load_file(hf_hub_download(BASE, "model.safetensors"))


def build_reader(base: Pretrained, material: Path, work: Path, out: Path, scale: Scale) -> None:
    """Training goes on from the checkpoint in `work`, if there is one."""
    definition, weights = base
    torch.set_num_threads(1)
    torch.manual_seed(0)
    chance = random.Random(0)
    clean = list(clean_prose(material, chance))
    terse = _distinct(list(comments(chance.sample(_python_files(), scale.source_files))))
    real = _distinct([s for correction in corrections(material) for s in corrected(correction)])
    planter = Planter(real, clean, seed=0)
    real = [
        sentence
        for sentence in real
        if any(not word.is_right and planter.is_word(word.key) for word in sentence)
        or chance.random() < _SHARE_OF_NON_WORDS
    ]
    print(f"reader: {len(clean):,} clean, {len(terse):,} terse, {len(real):,} real", flush=True)
    checkpoint, its_vocabulary = work / "tagger.pt", work / "vocabulary.pt"
    if not checkpoint.exists():
        words = (word.text for sentence in (*clean, *terse) for word in sentence)
        torch.save(vars(pruned(definition, words)), its_vocabulary)
    vocabulary = Vocabulary(**torch.load(its_vocabulary))
    tagger = Tagger(weights, vocabulary)
    if checkpoint.exists():
        tagger.load_state_dict(torch.load(checkpoint))
    personal = list(filter(is_personal, clean)) or clean
    lessons = Lessons(clean, terse, personal, real, planter, Pieces(vocabulary.definition))
    tune(tagger, lessons, scale.reader_minutes, checkpoint)
    first_run = deepcopy(tagger)
    tune(tagger, lessons, scale.reader_minutes, checkpoint)
    for weight, earlier in zip(tagger.parameters(), first_run.parameters(), strict=True):
        weight.data.lerp_(earlier.data, _SHARE_OF_THE_FIRST_RUN)
    torch.save(tagger.state_dict(), checkpoint)
    export(tagger, vocabulary, chance.sample(real + terse, scale.sentences_to_round_by), out)


def _python_files() -> list[Path]:
    """Of Python's own library and of PyTorch, which are here whenever this runs."""
    library = Path(sysconfig.get_path("stdlib"))
    skipped = {"site-packages", "test", "tests", "lib2to3", "encodings", "pydoc_data", "_vendor"}
    roots = (library, Path(torch.__file__).parent)
    return [
        path
        for root in roots
        for path in sorted(root.rglob("*.py"))
        if skipped.isdisjoint(path.relative_to(root).parts) and 4_000 < path.stat().st_size < 80_000
    ]


def _distinct(sentences: list[Sentence]) -> list[Sentence]:
    return [list(sentence) for sentence in dict.fromkeys(map(tuple, sentences))]
