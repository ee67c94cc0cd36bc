"""Make each part of the built-in model."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from itertools import islice
from pathlib import Path

import numpy as np

from meant_lm import characters
from meant_lm.building.counting import count_ngrams
from meant_lm.building.usage import Usage
from meant_lm.channel import Channel
from meant_lm.lexicon import Lexicon, Trait
from meant_lm.table import Array, write_table
from meant_lm.tokens import tokenize
from meant_lm.vocabulary import START_ID
from training.language.channel import learn_channel
from training.language.lexicon import build_lexicon
from training.language.neighbours import add_neighbours
from training.language.network import train_network
from training.language.wordlists import WordLists

VOCABULARY_SIZE = 44_000
NGRAM_BUDGETS = (2_300_000, 2_900_000, 1_200_000, 400_000)
"""What the wheel has room for, from bigrams to 5-grams."""
_CHARACTER_BUDGETS = (1_000, 20_000, 90_000, 110_000)
_WORD_PAIRS_SPELLED_OUT = 200_000
_TOKENS_PER_BATCH = 2_000_000


def write_words(out: Path, lists: WordLists, usage: Usage, vocabulary: list[str]) -> Lexicon:
    """The lexicon, the channel and the character models."""
    channel = _channel(lists)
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


def encode(paragraphs: Iterable[str], lexicon: Lexicon) -> Array:
    tokens = (token for paragraph in paragraphs for token in tokenize(paragraph))
    batches = iter(lambda: list(islice(tokens, _TOKENS_PER_BATCH)), [])
    return np.concatenate([lexicon.encode(batch).astype(np.uint16) for batch in batches])


def write_ngrams(
    out: Path, stream: Array, size: int, words: int, budgets: Sequence[int] = NGRAM_BUDGETS
) -> None:
    cuts = np.flatnonzero(stream == START_ID)[_TOKENS_PER_BATCH // 20 :: _TOKENS_PER_BATCH // 20]
    ngrams = count_ngrams(np.split(stream, cuts), size, budgets)
    write_table(out / "ngrams.table", ngrams.to_arrays(), words=words)


def write_network(out: Path, stream: Array, size: int, epochs: int) -> None:
    network = train_network(stream, size, epochs)
    # Half the bits are zeroed, for the wheel to compress, yet it can be used as it is mapped.
    rounded = {name: a.astype(np.float16).astype(np.float32) for name, a in vars(network).items()}
    write_table(out / "network.table", rounded)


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
