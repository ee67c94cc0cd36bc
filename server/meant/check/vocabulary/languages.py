"""Finds the sentences, quotations and phrases that are in another language."""

import re
from typing import TYPE_CHECKING

import numpy as np

from meant_lm.lexicon import Trait
from meant_lm.table import Array
from meant_lm.tokens import Case

if TYPE_CHECKING:
    from meant.check.batch import Batch

BORROWED_PHRASE = re.compile(
    r"""\b(?:a\ (?:priori|posteriori|fortiori|la)|ab\ initio|ad\ (?:hoc|infinitum|lib\w*|nauseam)
    |bona\ fide|ceteris\ paribus|de\ (?:facto|jure|novo)|en\ (?:masse|route)|et\ (?:al|cetera|seq)
    |ex\ (?:ante|post|situ|vivo)|in\ (?:silico|situ|toto|utero|vacuo|vitro|vivo)|inter\ alia
    |ipso\ facto|lingua\ franca|modus\ (?:operandi|ponens|tollens)|mutatis\ mutandis
    |per\ (?:annum|capita|diem|se)|post\ (?:hoc|mortem)|prima\ facie|pro\ (?:bono|forma|rata)
    |quid\ pro\ quo|sine\ qua\ non|status\ quo|sui\ generis|vice\ versa)\b""",
    re.VERBOSE | re.IGNORECASE,
)
_QUOTATION_MARKS = ('"', "«", "»")


def is_english(batch: "Batch") -> Array:
    """Typos are unknown too, so only words that another language claims can condemn a stretch."""
    lexicon = batch.model.lexicon
    claimed = lexicon.has(batch.entry, Trait.FOREIGN)
    misspelled = lexicon.has(batch.entry, Trait.MISSPELLING)
    native = (lexicon.level[batch.entry] <= 50) & (batch.end - batch.start > 1) & ~claimed
    foreign, unknown = claimed & ~misspelled, ~batch.is_known & (misspelled | ~claimed)

    plain = batch.is_word & ((batch.case == Case.LOWER) | batch.opens_sentence)
    words, theirs, ours, neither = (
        batch.in_sentence(plain & mask) for mask in (plain, foreign, native, unknown)
    )
    english = (theirs < np.maximum(2, words / 6)) | (theirs + neither / 2 < ours)

    # A short quotation, heading or cell needs less proof, if none of it is English.
    stretch = np.cumsum(batch.is_one_of(_QUOTATION_MARKS) | batch.opens_sentence)
    words, theirs, ours, strange = (
        np.bincount(stretch, batch.is_word & mask)[stretch]
        for mask in (batch.is_word, claimed, native, claimed | ~batch.is_known)
    )
    english &= (ours > 0) | (strange < 2) | ((theirs == 0) & (strange < words))
    return np.asarray(english & ~_is_borrowed(batch))


def _is_borrowed(batch: "Batch") -> Array:
    borrowed = np.zeros(len(batch.ids), bool)
    openers = batch.is_word & np.roll(batch.model.lexicon.level[batch.entry] > 35, -1)
    for place in np.flatnonzero(openers & np.roll(batch.is_word, -1)).tolist():
        if match := BORROWED_PHRASE.match(" ".join(batch.keys[place : place + 3])):
            borrowed[place : place + len(match[0].split())] = True
    return borrowed
