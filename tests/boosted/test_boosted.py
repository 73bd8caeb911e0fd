import os
import subprocess
import sys
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import inme
from inme.boosted import booster, training
from inme.boosted.candidates import Queries, retrieve
from inme.boosted.features import describe
from inme.boosted.graph import whole_graph
from inme.boosted.masking import hidden_edges
from inme.boosted.rewrites import Tally
from inme.core.sparse import entries
from inme.ontology.terms import Term
from inme.ontology.toy import toy
from inme.ontology.vocabulary import LABEL
from inme.tasks.task import Task
from inme.text.views import Parsed, terms_of

SUGARS = {"glucose": "hexose", "mannose": "hexose", "ribose": "pentose", "xylose": "pentose"}
SUGARS |= {"hexose": "sugar", "pentose": "sugar"}
PROCESSES = ["binding", "transport", "storage", "synthesis", "sensing", "export", "import", "decay", "uptake"]


def sugars():
    """Each process of each sugar, under the same process of the broader sugar."""
    named = [(f"{low} {kind}", f"{high} {kind}") for (low, high), kind in product(SUGARS.items(), PROCESSES)]
    named += [
        (f"{verb} of {low}", f"{verb} of {high}") for low, high in named for verb in ("control", "loss")
    ]
    labels = (
        np.random.default_rng(0).permutation(sorted({label for edge in named for label in edge})).tolist()
    )
    iri = {label: f"urn:x:{number}" for number, label in enumerate(labels)}
    return inme.Ontology.of(
        subsumptions=[(iri[low], iri[high]) for low, high in named],
        annotations=[(iri[label], LABEL, label) for label in labels],
    )


def graph_of(ontology):
    return whole_graph(Task.of(ontology))


def described(graph, queries):
    return describe(retrieve(graph, queries))


@pytest.fixture(autouse=True)
def few_rounds(monkeypatch):
    monkeypatch.setattr(training, "MOST_MASKINGS", 10)


def test_trees_learn_the_pattern_that_the_prior_score_misses(monkeypatch, tmp_path):
    trained = inme.evaluate(sugars(), ranker="boosted").metrics["paper"]["mrr"]
    monkeypatch.setattr(booster, "FEWEST_CHILDREN", 10**6)
    monkeypatch.setenv("INME_CACHE", str(tmp_path))
    assert trained > 0.9 > inme.evaluate(sugars(), ranker="boosted").metrics["paper"]["mrr"]


def test_a_masking_sees_exactly_the_ontology_without_its_hidden_edges():
    ontology = toy()
    masking = next(hidden_edges(Task.of(ontology, seed=3), graph_of(ontology)))
    hidden = [
        (ontology.entities[masking.origins[row]], ontology.entities[i]) for row, i in entries(masking.answers)
    ]
    plain = graph_of(ontology.without(hidden))
    expected = described(plain, Queries.of(plain, masking.origins))
    assert hidden and np.array_equal(described(masking.graph, masking.queries).features, expected.features)


def test_known_parents_and_individuals_are_not_candidates():
    graph = graph_of(toy())
    pairs = described(graph, Queries.of(graph, np.arange(14)))
    assert np.isfinite(pairs.features).all() and set(pairs.rows) == set(range(14))
    assert not graph.asserted[pairs.rows, pairs.candidates].any()
    assert (pairs.rows != pairs.candidates).all() and pairs.candidates.max() < 12


def test_a_batch_does_not_change_a_querys_features():
    graph = graph_of(toy())
    together = described(graph, Queries.of(graph, np.arange(14)))
    alone = described(graph, Queries.of(graph, np.array([7])))
    assert np.allclose(together.features[together.rows == 7], alone.features)


def test_numbers_in_identifiers_are_not_text():
    def parsed(number):
        iri = f"http://purl.obolibrary.org/obo/X_{number}"
        notes = [(iri, "urn:xref", f"EC:{number}"), (iri, LABEL, f"type 2, see X:{number}")]
        return Parsed.of(terms_of(inme.Ontology.of(classes=[iri], annotations=notes))[0])

    assert parsed(1234567) == parsed(7654321) and "2" in parsed(1234567).label


def test_a_number_that_never_repeats_is_no_amount():
    values = [
        (f"urn:{i}", name, str(value)) for i in range(4) for name, value in [("serial", i), ("mass", i // 2)]
    ]
    graph = graph_of(inme.Ontology.of(individuals=[row[0] for row in values], data_assertions=values))
    amounts = graph.texts.views["amounts"].toarray()
    assert amounts.any(axis=1).all() and np.allclose(amounts @ amounts.T, np.kron(np.eye(2), np.ones((2, 2))))


@given(st.text(), st.text())
def test_any_text_gets_candidates(label, definition):
    pairs = described(TOY_GRAPH, Queries.new(TOY_GRAPH.encode([Term(label, definition)])))
    assert len(pairs.rows) and np.isfinite(pairs.features).all()


TOY_GRAPH = graph_of(toy())


def test_neither_hash_seed_nor_threads_change_the_scores(tmp_path):
    script = f"""
import runpy, numpy as np
from inme.boosted import booster
from inme.boosted import training
from inme.boosted import scorer
from inme.boosted.ranker import Boosted
from inme.tasks.task import Task
tests = runpy.run_path({__file__!r})
ontology, training.MOST_MASKINGS = tests["sugars"](), 6
task = Task.of(ontology)
print([scores.values.tolist() for _, scores in Boosted().rank(task, np.arange(20))])
"""
    settings = [{"PYTHONHASHSEED": count, "LOKY_MAX_CPU_COUNT": count} for count in "12"]
    first, second = (
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | s) for s in settings
    )
    assert first == second and len(first) > 1000


@pytest.mark.parametrize("count", [0, 1, 50])
def test_counting_in_place_gives_the_counts_of_a_whole_tally(count):
    keys, asked = np.random.default_rng(0).integers(9, size=count).astype(float), np.arange(-1.0, 11)
    assert Tally.counting(keys.copy()).count(asked).tolist() == [(keys == key).sum() for key in asked]
