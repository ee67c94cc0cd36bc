"""How large the models are built."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Scale:
    vocabulary: int = 44_000
    ngrams: tuple[int, ...] = (2_300_000, 2_900_000, 1_200_000, 400_000)
    """What the wheel has room for, from bigrams up."""
    general: tuple[int, ...] = (1_500_000, 1_880_000, 520_000)
    network_epochs: int = 2
    topic_steps: int = 2_500
    exercises_of_a_source: int = 8
    reader_minutes: float = 100
    """For each of its two runs."""
    source_files: int = 600
    """Whose comments the reader learns from."""
    sentences_to_round_by: int = 400
    """They set the scales of the reader's int8 layers."""
    trees: int = 250


FULL = Scale()
TINY = Scale(
    vocabulary=400,
    ngrams=(2_000, 2_000, 500, 200),
    general=(1_000, 1_000, 200),
    network_epochs=16,
    topic_steps=10,
    exercises_of_a_source=1,
    reader_minutes=0.05,
    source_files=2,
    sentences_to_round_by=8,
    trees=10,
)
