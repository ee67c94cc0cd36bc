"""Build the language models: `build_language` is the whole of it."""

from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

import numpy as np

from meant_lm import characters
from meant_lm.building.counting import count_ngrams
from meant_lm.channel import Channel
from meant_lm.lexicon import Lexicon, Trait
from meant_lm.model import Model
from meant_lm.table import Array, read_table, write_table
from meant_lm.tokens import fold
from training import material
from training.language.channel import learn_channel
from training.language.general import general_ngrams
from training.language.lexicon import build_lexicon, choose_vocabulary
from training.language.neighbours import add_neighbours
from training.language.network import train_network
from training.language.packaged import Packaged
from training.language.prose import Tokenized
from training.language.terms import find_terms
from training.language.usage import CorpusUsage
from training.language.variants import build_variants
from training.language.wordlists import WordLists
from training.scale import FULL, Scale

_CHARACTER_BUDGETS = (1_000, 20_000, 90_000, 110_000)
_WORD_PAIRS_SPELLED_OUT = 200_000


def build_language(packaged: Packaged, train: Path, out: Path, scale: Scale = FULL) -> None:
    """Writes every table that `Model.load` reads into `out`."""
    lexicon = _write_words(out, packaged.lists, packaged.sources(), scale)
    size = int(lexicon.token.max()) + 1
    manuals = Tokenized.of([source] for source in packaged.sources()).streams(lexicon)
    ngrams = count_ngrams(manuals, size, scale.ngrams)
    write_table(out / "ngrams.table", ngrams.to_arrays(), words=packaged.words)
    _write_network(out, np.concatenate(manuals), size, scale)

    prose = Tokenized.read(train)
    general = general_ngrams(prose.streams(lexicon), packaged.spoken(lexicon), scale.general)
    write_table(out / "general.table", general.to_arrays(), words=prose.words)
    so_far = {part: read_table(out / f"{part}.table") for part in ("lexicon", "spelling")}
    terms = find_terms(prose, Model(so_far, None), _mended(train))
    write_table(out / "terms.table", vars(terms))
    variants = build_variants(packaged.varcon, lexicon, terms)
    write_table(out / "variants.table", variants.to_arrays())


def _write_words(
    out: Path, lists: WordLists, sources: Iterable[Iterable[str]], scale: Scale
) -> Lexicon:
    """The lexicon, the channel and the character models."""
    channel, usage = _channel(lists), CorpusUsage()
    for source in sources:
        usage.add_source(source)
    vocabulary = choose_vocabulary(lists, usage, scale.vocabulary)
    lexicon = add_neighbours(build_lexicon(lists, usage, vocabulary), lists, channel)
    arrays = dict(vars(lexicon))
    write_table(out / "lexicon.table", arrays, mixed_case=arrays.pop("mixed_case"))
    stream = characters.spell_out(_spelling_sample(lexicon))
    forward, backward = (
        count_ngrams([letters], characters.SIZE, _CHARACTER_BUDGETS)
        for letters in (stream, stream[::-1])
    )
    arrays = forward.to_arrays("forward.") | backward.to_arrays("backward.")
    write_table(out / "spelling.table", arrays, **asdict(channel))
    return lexicon


def _write_network(out: Path, stream: Array, size: int, scale: Scale) -> None:
    network = train_network(stream, size, scale.network_epochs)
    # Half the bits are zeroed, for the wheel to compress, yet it can be used as it is mapped.
    rounded = {name: a.astype(np.float16).astype(np.float32) for name, a in vars(network).items()}
    write_table(out / "network.table", rounded)


def _mended(train: Path) -> set[str]:
    return {
        fold(correction.text[mend.start : mend.end])
        for correction in material.corrections(train)
        for mend in correction.mends
        if mend.kind in ("nonword", "conjoined")
    }


def _channel(lists: WordLists) -> Channel:
    """The lists have no frequencies, so a misspelling weighs more the more the web has of it."""
    return learn_channel(
        (typed, meant, 0.25 + 3 * max(0, lists.web_zipf.get(typed, 0) - 0.7))
        for typed, (meant, *others) in lists.misspellings.items()
        if not others and " " not in meant
    )


def _spelling_sample(lexicon: Lexicon) -> list[str]:
    """Every common word once, and pairs drawn by damped frequency to show where spaces fall."""
    words = np.flatnonzero(lexicon.has(slice(None), Trait.SUGGESTED))
    chance = 10 ** (0.6 * lexicon.zipf(words))
    drawn = np.random.default_rng(0).choice(
        words, (2, min(_WORD_PAIRS_SPELLED_OUT, 2 * len(words))), p=chance / chance.sum()
    )
    return [*lexicon.keys(words), *map("{} {}".format, *map(lexicon.keys, drawn))]
