import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from inme import Ontology
from inme.embedding.matrix.averaging import average_words
from inme.embedding.matrix.matrices import cooccurrence, inverted_index
from inme.embedding.matrix.plain_averaging import plain_averages
from inme.embedding.matrix.plain_matrices import plain_cooccurrence, plain_inverted_index
from inme.ontology.axioms import Restriction
from inme.ontology.vocabulary import LABEL

bags = st.lists(st.lists(st.sampled_from("abcdef"), min_size=1, max_size=4), min_size=1, max_size=8)


def labelled(labels, **parts):
    annotations = [(f"urn:{i}", LABEL, " ".join(words)) for i, words in enumerate(labels)]
    return Ontology.of(annotations=annotations, **({"classes": [iri for iri, *_ in annotations]} | parts))


@given(bags)
def test_equations_6_7_and_9(labels):
    ontology = labelled(labels)
    words, index = inverted_index(ontology)
    assert index.toarray().tolist() == [[word in bag for bag in labels] for word in words]
    together = [[any(a in bag and b in bag for bag in labels) for b in words] for a in words]
    assert cooccurrence(ontology).matrix.toarray().tolist() == together
    vectors = np.random.default_rng(0).random((len(words), 3), np.float32)
    means = [np.mean([vectors[words.index(word)] for word in set(bag)], axis=0) for bag in labels]
    np.testing.assert_allclose(average_words(ontology, words, vectors), means, rtol=1e-5)


@given(bags)
def test_the_fast_matrices_and_means_equal_the_plain_ones(labels):
    ontology = labelled(labels)
    for fast, plain in [(inverted_index, plain_inverted_index), (cooccurrence, plain_cooccurrence)]:
        assert fast(ontology).words == plain(ontology).words
        assert np.array_equal(fast(ontology).matrix.toarray(), plain(ontology).matrix.toarray())
    words = inverted_index(ontology).words[1:]  # one word has no vector
    vectors = np.random.default_rng(0).random((len(words), 3), np.float32)
    means = average_words(ontology, words, vectors)
    np.testing.assert_allclose(means, plain_averages(ontology, words, vectors), rtol=1e-5)


def test_property_words_reach_both_sides_of_an_axiom():
    ontology = labelled(
        ["a", "b", "c", "pq"],
        classes=["urn:0", "urn:1", "urn:2"],
        properties=["urn:3"],
        restrictions=[("urn:0", Restriction("urn:3", "some", "urn:1"))],
    )
    assert inverted_index(ontology).words == cooccurrence(ontology).words == ("a", "b", "c")
    assert inverted_index(ontology, properties=True).matrix.toarray()[3].tolist() == [True, True, False]
    assert cooccurrence(ontology, properties=True).matrix.toarray()[3].tolist() == [
        False,
        False,
        False,
        True,
        True,
    ]
