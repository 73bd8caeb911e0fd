"""The tuned encoder, with a stand-in that needs no download."""

import os
import zlib
from importlib.util import find_spec

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from threadpoolctl import threadpool_info, threadpool_limits

import inme
from inme.boosted import training, tuning
from inme.boosted.graph import whole_graph
from inme.boosted.search import PROBES, Cells
from inme.boosted.tuning import folds_of
from inme.core.cache import open_store
from inme.ontology.terms import Term
from inme.ontology.vocabulary import LABEL
from inme.tasks.task import Task
from inme.text import encoder
from inme.text.term_vectors import term_vectors

GROUPS, MEMBERS = 12, 6


def word(number):
    return "".join(np.random.default_rng(number).choice(list("bcdfghklmnpqrtvwxz"), 9))


class Words:
    """Stands in for an encoder, which knows that the words of each hundred mean much the same."""

    def __init__(self):
        self.read = []
        self.meanings = {word(100 * group + member): group for group in range(GROUPS) for member in range(9)}

    def encode(self, texts, batch_size):
        def vector(text):
            return np.random.default_rng(zlib.crc32(str(text).encode())).normal(size=24)

        self.read += texts
        return np.float32([vector(text) / 3 + vector(self.meanings.get(text, text)) for text in texts])


def families():
    """No label says anything about another. The first word of each hundred names the parent of the others."""
    edges = [(100 * group + member, 100 * group) for group in range(GROUPS) for member in range(1, MEMBERS)]
    edges += [(100 * group, 9999) for group in range(GROUPS)]
    return inme.Ontology.of(
        subsumptions=[(f"urn:x:{low}", f"urn:x:{high}") for low, high in edges],
        annotations=[(f"urn:x:{number}", LABEL, word(number)) for number in np.unique(edges)],
    )


@pytest.fixture
def model(monkeypatch):
    words = Words()
    monkeypatch.setattr(encoder, "_model", lambda _: words)
    monkeypatch.setattr(training, "MOST_MASKINGS", 4)
    monkeypatch.setattr(tuning, "FEWEST_STEPS", 10)
    return words


def test_the_encoder_places_terms_that_share_nothing_with_the_ontology(model):
    terms = [word(100 * group + MEMBERS) for group in range(GROUPS)]
    parents = [word(100 * group) for group in range(GROUPS)]
    plain = inme.place(families(), terms, top=1)
    tuned = inme.place(families(), terms, top=1, insert=True, encoder="words")
    assert sum(plain.parent_label == parents) <= 4 and sum(tuned.parent_label == parents) >= 11


def test_no_held_out_edge_reaches_the_tuning(model, monkeypatch):
    seen, tune = set(), tuning.tune

    def watched(vectors, edges, seed):
        seen.update(map(tuple, edges.tolist()))
        return tune(vectors, edges, seed)

    monkeypatch.setattr(tuning, "tune", watched)
    evaluation = inme.evaluate(families(), ranker="boosted", encoder="words")
    split, at = evaluation.split, evaluation.split.training.index
    assert evaluation.record["settings"]["boosted"] == {"encoder": "words"}
    assert seen == {(at[child], at[parent]) for child, parent in split.train}


def test_a_term_is_answered_by_a_head_that_saw_none_of_its_edges(model):
    onto, moved = families(), "urn:x:101"
    other = onto.without([(moved, "urn:x:100")]).adding([(moved, "urn:x:200")])
    indexes = [whole_graph(Task.of(one), "words").index for one in (onto, other)]
    folds = folds_of(indexes[0].texts.parsed)
    before, after = (index.encoder.queries(index.texts.vectors, folds) for index in indexes)
    assert np.array_equal((before == after).all(axis=1), folds == folds[onto.index[moved]])


@pytest.mark.parametrize(
    "job",
    [
        lambda onto: inme.place(onto, [word(MEMBERS)], insert=True, encoder="words"),
        lambda onto: inme.evaluate(onto, ranker="boosted", encoder="words").metrics,
        lambda onto: inme.check(onto, encoder="words"),
        lambda onto: inme.align(inme.load("toy"), onto, encoder="words"),
    ],
    ids=["place", "evaluate", "check", "align"],
)
def test_vectors_are_multiplied_on_one_thread_since_more_would_round_differently(model, monkeypatch, job):
    threads = set()

    def watched(method):
        def call(*arguments):
            threads.update(pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas")
            return method(*arguments)

        return call

    monkeypatch.setattr(Cells, "search", watched(Cells.search))
    monkeypatch.setattr(tuning.Whitening, "__call__", watched(tuning.Whitening.__call__))
    with threadpool_limits(2):
        job(families())
    assert threads == {1}


def test_only_the_texts_that_are_new_or_damaged_are_encoded(model):
    terms = [Term("lime", "A lime is a fruit."), Term("lemon")]
    first = term_vectors("words", terms)
    assert "lime: fruit" in model.read and first[0, -1].any() and not first[1, -1].any()
    model.read.clear()
    assert np.array_equal(term_vectors("words", [Term("plum"), *terms])[1:], first)
    assert set(model.read) == {"plum", ""}
    with open_store() as store:
        for key in list(store):
            store[key] = store[key][0], store[key][1][::-1]
    assert np.array_equal(term_vectors("words", terms), first)


@given(st.integers(1, 60), st.integers(1, 8), st.integers(0, 99))
def test_a_small_search_is_exact_and_keeps_to_the_allowed(size, k, seed):
    random = np.random.default_rng(seed)
    vectors, allowed = random.normal(size=(size, 4)).astype(np.float32), random.random(size) < 0.7
    found, products = Cells.of(vectors).search(vectors, k, allowed)
    for wanted, row, values in zip(vectors, found, products, strict=True):
        best = np.argsort(-vectors @ wanted)
        assert set(row[np.isfinite(values)]) == set(best[allowed[best]][:k])


def test_a_large_search_reads_a_small_share_and_finds_the_vector_itself():
    vectors = np.random.default_rng(0).normal(size=(40_000, 8)).astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    cells = Cells.of(vectors)
    assert sum(sorted(map(len, cells.members))[-PROBES:]) < len(vectors) / 3
    assert cells.search(vectors[:50], 1, np.ones(len(vectors), bool))[0].ravel().tolist() == list(range(50))


def test_the_forest_refuses_an_encoder():
    with pytest.raises(inme.InmeError, match="Choose the ranker boosted"):
        inme.evaluate("toy", encoder="words")


@pytest.mark.skipif(
    not (find_spec("sentence_transformers") and os.environ.get("INME_TEST_ENCODER")),
    reason="needs the extra lm, and a model in INME_TEST_ENCODER",
)
def test_a_real_encoder_knows_what_no_label_says():
    terms = [Term("zork", "A lime."), Term("lemon"), Term("hammer"), Term(""), Term("x " * 99, "Cut off.")]
    zork, lemon, hammer, *_ = vectors = term_vectors(os.environ["INME_TEST_ENCODER"], terms)
    assert zork[-1] @ lemon[1] > zork[-1] @ hammer[1] and np.isfinite(vectors).all()
