"""The shipped tables of terms and of dialects' variants."""

import pytest

from meant_lm.lexicon import Trait
from meant_lm.model import Model

model = Model.load()
variants = model.variants


def test_terms_of_a_field_are_known_and_slips_are_not():
    assert model.terms.has(["topoisomerase", "basolateral", "oligomycin", "sublattice"]).all()
    assert not model.terms.has(["recieve", "protien", "signifcantly", "ofthe", "", "x" * 50]).any()


def test_terms_add_to_the_lexicon():
    entries = model.lexicon.find([key.decode() for key in model.terms.key])
    assert not model.lexicon.has(entries, Trait.ACCEPTED | Trait.MISSPELLING).any()
    assert (model.terms.documents >= model.terms.sources).all()


@pytest.mark.parametrize(
    ("key", "dialect", "twin"),
    [
        *(("cheque", "US", "check"), ("kerb", "US", "curb"), ("practise", "US", "practice")),
        *(("gray", "GB", "grey"), ("colors", "CA", None), ("honor", "AU", "honour")),
        *(("check", "GB", None), ("program", "GB", None), ("tire", "GB", None)),
        *(("organise", "GB", None), ("organize", "GB", None), ("organise", "CA", "organize")),
        *(("virtualization", "GB", None), ("analyze", "GB", "analyse")),
        *(("discretising", "GB", None), ("discretising", "US", "discretizing")),
        *(("advertise", "US", None), ("prev", "US", None), ("table", "US", None)),
    ],
)
def test_a_word_in_a_dialect(key, dialect, twin):
    assert variants.in_dialect(key, dialect) == twin


def test_variants_are_spellings_of_one_word():
    assert variants.are_variants("color", "colour")
    assert variants.are_variants("discretised", "discretized")
    assert not variants.are_variants("color", "colours")
    assert not variants.are_variants("color", "color")
    assert not variants.are_variants("then", "than")


def test_only_verbs_in_ize_have_regular_forms_in_ise():
    assert all(map(variants.is_regular, ["discretising", "parameterisations", "tokeniser"]))
    assert not any(map(variants.is_regular, ["resise", "advize", "promized", "orgnaise"]))
