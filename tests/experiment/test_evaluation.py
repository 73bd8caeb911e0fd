import json
from dataclasses import replace

import numpy as np
import pytest

import inme
from inme import InmeError
from inme.experiment.records import read_record
from inme.experiment.runs import Run, perform
from inme.ontology.toy import toy
from inme.tasks.metrics import METRICS
from inme.tasks.splits import Split, random_split

QUICK = "epochs=2 trees=5"


def with_other_held_out_edges(split):
    """The same training edges, but every held-out child gets another parent."""
    classes = split.ontology.classes

    def moved(pairs):
        taken = set(split.ontology.subsumptions)
        return tuple(next((c, p) for p in classes if p != c and (c, p) not in taken) for c, _ in pairs)

    valid, test = moved(split.valid), moved(split.test)
    return Split(
        replace(split.ontology, subsumptions=tuple(sorted(split.train + valid + test))),
        split.train,
        valid,
        test,
    )


@pytest.mark.parametrize("model", ["inme", "inme+pro", "come", "come+pro", "owl2vec", "opa2vec", "lineage"])
def test_changing_the_held_out_edges_changes_no_embedding_and_no_prediction(model, monkeypatch, tmp_path):
    run, split = (
        Run.of(model, dim=4, settings="trees=5" if model == "lineage" else QUICK),
        random_split(toy()),
    )
    changed = with_other_held_out_edges(split)
    assert not set(changed.test) & set(split.test)
    vectors, best = run.vectors(split).matrix, perform(run, split).best
    monkeypatch.setenv("INME_CACHE", str(tmp_path))  # so that both are really trained
    assert np.array_equal(run.vectors(changed).matrix, vectors)
    np.testing.assert_equal(perform(run, changed).best, best)


def test_a_reified_held_out_edge_leaves_no_trace(tmp_path):
    start = """@prefix : <urn:x:> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
        @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . :a a owl:Class . :b a owl:Class ."""
    edge = """:a rdfs:subClassOf :b . [] a owl:Axiom ; owl:annotatedSource :a ;
        owl:annotatedProperty rdfs:subClassOf ; owl:annotatedTarget :b ; rdfs:comment "a is a b" ."""
    (tmp_path / "with.ttl").write_text(start + edge)
    (tmp_path / "without.ttl").write_text(start)
    assert inme.load(tmp_path / "with.ttl").without([("urn:x:a", "urn:x:b")]) == inme.load(
        tmp_path / "without.ttl"
    )


def test_training_beats_an_untrained_encoder_on_a_real_ontology():
    trained, untrained = (inme.evaluate("edam", settings=f"epochs={n} trees=30") for n in (15, 0))
    # A random projection is far above chance, so only this comparison shows that training works.
    assert trained.metrics["paper"]["mrr"] > untrained.metrics["paper"]["mrr"] + 0.015 > 0.15
    low, high = trained.record["intervals"]["paper"]["mrr"]
    assert low < trained.metrics["paper"]["mrr"] < high
    assert trained.metrics["filtered"]["mrr"] > trained.metrics["paper"]["mrr"]


@pytest.mark.parametrize("part", ["valid", "test"])
def test_a_model_and_a_ranker_see_only_training_edges(part):
    split, seen = random_split(toy()), []

    class Spy:
        def train(self, ontology, dim, seed):
            seen.append(set(ontology.subsumptions))
            return np.ones((14, dim))

        def rank(self, task, children):
            task.vectors()
            seen.append(set(task.ontology.subsumptions))
            seen.append({tuple(task.ontology.entities[i] for i in pair) for pair in task.pairs})
            return ((child, np.zeros(12)) for child in children)

    assert perform(Run.of(Spy(), Spy(), part=part), split).model == "Spy"
    assert seen == [set(split.train)] * 3


def test_a_record_reads_back_and_a_later_version_is_refused(tmp_path):
    evaluation, path = (
        inme.evaluate("toy", "inme,come", "self-matching", settings=QUICK),
        tmp_path / "run.json",
    )
    evaluation.save(path)
    assert read_record(path) == evaluation.record
    assert evaluation.record["settings"]["come"]["epochs"] == 2
    path.write_text(json.dumps(evaluation.record | {"version": 99}))
    with pytest.raises(InmeError, match="Upgrade"):
        read_record(path)


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"model": "inme,nope"}, "Choose from: inme, inme\\+pro"),
        ({"ranker": "nope"}, "Choose from: forest, self-matching"),
        ({"dim": 0}, "dim must be"),
        ({"seed": -1}, "seed must be"),
        ({"settings": "tokeniser=nope"}, "'split' or 'benchmark'"),
        ({"settings": "epochs='3"}, "name=value"),
    ],
)
def test_a_wrong_choice_fails_before_the_file_is_read(choice, message):
    with pytest.raises(InmeError, match=message):
        inme.evaluate("missing.owl", **choice)


def test_published_figures_stand_only_beside_the_unchanged_dataset(monkeypatch):
    monkeypatch.setattr("inme.experiment.evaluation.published", lambda *_: dict.fromkeys(METRICS, 0.5))
    edam = inme.load("edam")
    assert "published" in repr(inme.evaluate(edam, settings=QUICK))
    assert "published" not in repr(inme.evaluate(edam.without(edam.subsumptions[:9]), settings=QUICK))
