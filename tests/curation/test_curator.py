from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import inme
from inme.boosted.candidates import retrieve
from inme.boosted.features import describe
from inme.curation.sheets import COLUMNS
from inme.ontology.hierarchy import Hierarchy
from inme.ontology.toy import TOY, toy, toy_iri
from inme.ontology.vocabulary import LABEL
from inme.proposals import context
from inme.proposals.masking import unseen_terms
from inme.tasks.task import Task

NAMES = [
    f"urn:x:{colour}{thing}"
    for colour in ("", "Red", "Dark", "DarkRed")
    for thing in ("Ink", "Pen", "Cap", "Nib")
]
nodes = st.sampled_from(NAMES)
pairs = st.tuples(nodes, nodes).filter(lambda pair: pair[0] != pair[1])


def gap(child, parent):
    return toy().without([(toy_iri(child), toy_iri(parent))])


@settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sets(pairs, min_size=14, max_size=18), st.sets(pairs, max_size=2), st.sets(nodes, max_size=1))
def test_no_rule_is_broken_in_any_graph(edges, disjoint, deprecated):
    ontology = inme.Ontology.of(
        classes=NAMES, subsumptions=edges, disjointness=disjoint, deprecated=deprecated
    )
    if sum(not deprecated.intersection(edge) for edge in edges) < 10:
        return
    above = Hierarchy.of(ontology).ancestors.toarray() | np.eye(len(NAMES), dtype=bool)
    curator = inme.Curator(ontology)
    table = curator.suggest(top=16, min_confidence=0)
    for child, parent in zip(table.id, table.parent_id, strict=True):
        assert not deprecated & {child, parent}
        low, high = ontology.index[child], ontology.index[parent]
        assert not above[low, high] and not above[high, low]
        moved = above[above[:, low]].any(axis=0)
        for one, other in [*disjoint, *(pair[::-1] for pair in disjoint)]:
            assert not (moved[ontology.index[one]] and above[high, ontology.index[other]])
    assert not deprecated & set(curator.place("blue pen", top=16).parent_id)


def test_the_table_is_ranked_and_filtered():
    curator = inme.Curator(gap("orange juice", "citrus juice"))
    table = curator.suggest(top=2, min_confidence=0)
    assert tuple(table.columns) == COLUMNS and set(table.accept) == {""}
    assert table.confidence.is_monotonic_decreasing and table.confidence.between(0, 1).all()
    assert all(ranks.tolist() in ([1], [1, 2]) for _, ranks in table.groupby("id")["rank"])
    assert (table.label[0], table.parent_label[0]) == ("orange juice", "citrus juice")
    least, rows = table.confidence[2], table.drop(columns="checksum")
    assert curator.suggest(2, least)[rows.columns].equals(rows[rows.confidence >= least])
    one = curator.suggest(2, terms="toy:orange_juice")[rows.columns]
    assert one.equals(rows[rows.label == "orange juice"].reset_index(drop=True))
    assert tuple(curator.suggest(min_confidence=1).columns) == COLUMNS


def test_a_fitted_curator_comes_from_the_cache(monkeypatch):
    first = inme.place("toy", "lime juice")
    monkeypatch.setattr(context.Predictor, "fit", None)
    monkeypatch.setattr(context, "whole_graph", None)
    assert inme.place("toy", "lime juice").equals(first)


def test_roots_and_stubs_are_not_orphans(caplog):
    foreign, bare = "http://elsewhere.org/lime_juice", TOY + "pear_juice"
    ontology = replace(toy(), classes=tuple(sorted([*toy().classes, foreign, bare])))
    ontology = replace(ontology, annotations=(*ontology.annotations, (foreign, LABEL, "lime juice")))
    curator = inme.Curator(ontology.adding([(toy_iri("apple"), toy_iri("made from"), foreign)]))
    assert not {toy_iri("food"), foreign, bare} & set(curator.suggest(min_confidence=0).id)
    assert curator.suggest(terms="food").empty and "root" in caplog.text


def test_a_more_specific_parent_is_marked():
    ontology = gap("lemon juice", "citrus juice")
    ontology = replace(
        ontology, subsumptions=(*ontology.subsumptions, (toy_iri("lemon juice"), toy_iri("drink")))
    )
    best = inme.suggest(ontology, terms="lemon juice").iloc[0]
    assert best.parent_label == "citrus juice"
    assert best.evidence.startswith("more specific than its parent 'drink'")


def test_an_individual_is_exported_as_one():
    ontology = toy().without([(TOY + "GardenLemon_1", toy_iri("lemon"))])
    table = inme.suggest(ontology, 1, terms="toy:GardenLemon_1")
    assert (
        inme.export(table.assign(accept="x"), "kgcl", onto=ontology)
        == "create edge toy:GardenLemon_1 rdf:type toy:lemon\n"
    )
    assert "TI %" in inme.export(table.assign(accept="x"), "robot")


def test_place_takes_every_form_and_unseen_words():
    curator = inme.Curator("toy")
    table = curator.place(
        pd.DataFrame({"Label": ["zyzzyva", "tropical fruit"], "definition": [np.nan, None]}), 2
    )
    assert table.equals(curator.place(["zyzzyva", {"label": "tropical fruit"}], 2))
    assert table["rank"].tolist() == [1, 2, 1, 2] and table.parent_label[2] == "fruit"


def test_place_flags_what_exists():
    curator = inme.Curator("toy")
    table = curator.place(["Citrus-Fruit", "Beverage", {"label": "pomme", "synonyms": ["apple"]}, "pear"], 12)
    flagged = table.groupby("label").evidence.first().str.contains("already exists")
    assert flagged.to_dict() == {"Citrus-Fruit": True, "Beverage": True, "pomme": True, "pear": False}
    assert not {"citrus fruit", "lemon"} & set(table[table.label == "Citrus-Fruit"].parent_label)
    with pytest.raises(inme.InmeError, match="toy:lemon is already 'lemon'"):
        curator.place({"id": "toy:lemon", "label": "lime"})


def test_an_unseen_term_cannot_find_itself():
    masking = next(unseen_terms(Task.of(toy(), seed=1), inme.Curator("toy").context.graph))
    pairs = describe(retrieve(masking.graph, masking.queries))
    assert len(pairs.rows) and masking.graph.visible[pairs.candidates].all()
    assert not pairs["hierarchy/query parents"].any() and not pairs["text/notes cosine"].any()


def test_a_small_ontology_is_called_small_and_a_tiny_one_refused(caplog):
    inme.suggest("toy", terms="apple")
    assert "only 12 edges" in caplog.text
    with pytest.raises(inme.InmeError, match="too few edges to learn from: 1"):
        inme.place(inme.Ontology.of(subsumptions=[("urn:a", "urn:b")]), "c")


def test_a_flat_ontology_works():
    flat = inme.Curator(inme.Ontology.of(subsumptions=[(name, "urn:x:Thing") for name in NAMES]))
    assert "urn:x:Thing" in set(flat.place("blue pen", top=16).parent_id)
    assert "urn:x:Thing" not in set(flat.suggest(min_confidence=0).parent_id)


@pytest.mark.parametrize(
    "wrong", [{"top": 0}, {"min_confidence": 50}, {"min_confidence": float("nan")}, {"terms": "kiwi"}]
)
def test_wrong_arguments_are_refused(wrong):
    with pytest.raises(inme.InmeError):
        inme.suggest("toy", **wrong)
