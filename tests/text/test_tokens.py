import pytest
from hypothesis import given
from hypothesis import strategies as st

from inme import Ontology
from inme.ontology.vocabulary import LABEL
from inme.text.tokens import benchmark_words, label_words, split_words


@pytest.mark.parametrize(
    ("text", "kept", "split"),
    [
        ("5'-nucleotidase activity", "activity", "nucleotidase activity"),
        ("G-protein coupled receptor", "coupled receptor", "g protein coupled receptor"),
        ("vitamin B12 (raw), and/or dried", "vitamin raw dried", "vitamin b raw and or dried"),
        ("cow's milk", "cow milk", "cow s milk"),
        ("See https://example.org/page. It ends.", "see it ends", "see it ends"),
        ("Crème Яблоко", "crème яблоко", "crème яблоко"),
    ],
)
def test_tokenisers(text, kept, split):
    assert (benchmark_words(text), split_words(text)) == (kept.split(), split.split())


@given(st.text(st.characters(codec="ascii")))
def test_the_ascii_path_equals_the_general_one(text):
    assert split_words(text + " é") == [*split_words(text), "é"]


def test_composed_and_decomposed_accents_agree():
    assert split_words("cre\u0300me") == split_words("cr\u00e8me")


@pytest.mark.parametrize(
    ("iri", "label", "words"),
    [
        ("http://x.org/a#Lysine_100", None, ["lysine"]),
        ("http://x.org/DNARepair", None, ["dna", "repair"]),
        ("http://x.org/DNARepair", " ", ["dna", "repair"]),
        ("http://x.org/MusicGroup", "MusicGroup", ["music", "group"]),
        ("http://x.org/a", "mRNA", ["mrna"]),
        ("http://x.org/a", "2001", ["2001"]),
        ("http://x.org/2001", None, []),
    ],
)
def test_the_words_of_a_name(iri, label, words):
    ontology = Ontology.of(classes=[iri], annotations=[(iri, LABEL, label)] if label else [])
    assert label_words(ontology, iri) == words
