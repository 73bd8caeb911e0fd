from dataclasses import replace

import numpy as np
import pytest

from inme import InmeError, Ontology, evaluate
from inme.forest.plain_forest import PlainForest, plain_negatives
from inme.forest.ranker import Forest, SelfMatching, negatives
from inme.ontology.hierarchy import numbered
from inme.ontology.toy import toy, toy_iri
from inme.tasks.task import Task


def task_of(ontology, pairs):
    vectors = np.random.default_rng(0).random((len(ontology.entities), 3), np.float32)
    return Task(ontology, numbered(ontology, pairs), lambda: vectors)


def test_negatives_of_individuals_are_other_classes_with_members():
    members = [(f"urn:x{i}", "urn:a" if i % 2 else "urn:b") for i in range(20)]
    ontology = Ontology.of(classes=["urn:empty"], memberships=members)
    task = task_of(ontology, members)
    assert np.array_equal(negatives(task)[:, 1], 1 - task.pairs[:, 1])


def test_one_class_for_all_individuals_is_refused():
    members = [(f"urn:x{i}", "urn:a") for i in range(20)]
    task = task_of(Ontology.of(memberships=members), members)
    with pytest.raises(InmeError, match="nothing to learn"):
        Forest().fit(task, task.vectors())


def test_zero_vectors_are_left_out_and_self_matching_adds_each_class(monkeypatch):
    task = task_of(toy(), toy().subsumptions)
    monkeypatch.setattr("inme.forest.trees.grow_forest", lambda examples, trees, seed: examples.pairs)
    assert len(Forest().fit(task, task.vectors())) == 22
    assert len(SelfMatching().fit(task, task.vectors())) == 22 + 12
    assert len(Forest().fit(task, task.vectors() * (np.arange(14) > 0)[:, None])) <= 20


def test_the_forest_does_not_depend_on_the_number_of_cores(monkeypatch):
    task, thresholds = task_of(toy(), toy().subsumptions), []
    for cores in (1, 3):
        monkeypatch.setattr("joblib.cpu_count", lambda cores=cores: cores)
        thresholds.append([tree.threshold.tolist() for tree in Forest(25).fit(task, task.vectors())])
    assert thresholds[0] == thresholds[1]
    assert len(thresholds[0]) == 25


def test_negatives_are_uniform_over_the_classes_that_are_not_ancestors():
    task = task_of(toy(), [(toy_iri("lemon juice"), toy_iri("citrus juice"))] * 4000)
    counts = np.bincount(negatives(task)[:, 1], minlength=12)
    is_ancestor = task.hierarchy.ancestors.toarray()[task.pairs[0, 0], :12]
    assert not counts[is_ancestor].any()
    assert counts[~is_ancestor] == pytest.approx(4000 / 8, rel=0.2)
    assert not np.array_equal(negatives(task), negatives(replace(task, seed=1)))


def test_the_fast_forest_scores_as_the_plain_one_does(monkeypatch):
    task, children = task_of(toy(), toy().subsumptions), np.arange(12)
    false = plain_negatives(task.pairs, task.hierarchy, 12)
    monkeypatch.setattr("inme.forest.ranker.negatives", lambda task: false)
    fast, plain = (dict(ranker.rank(task, children)) for ranker in (Forest(300), PlainForest(300)))
    gaps = np.abs([fast[child].values - plain[child].values for child in children])
    assert gaps.mean() < 0.05 < np.std([scores.values for scores in plain.values()]) / 2


def test_the_plain_forest_can_be_evaluated():
    record = evaluate("toy", ranker=PlainForest(), dim=4, settings="trees=7 training=plain").record
    assert record["settings"]["PlainForest"] == {"trees": 7}
    assert 0 < record["metrics"]["paper"]["mrr"] <= 1
