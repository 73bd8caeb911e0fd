"""`suggest` and `place` with a relation, through to the exports."""

from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import inme
from inme import InmeError
from inme.boosted.graph import whole_graph
from inme.commands.curation import suggest
from inme.curation.curator import Curator
from inme.ontology.axioms import Edge
from inme.ontology.orchard import orchard
from inme.ontology.toy import toy_iri
from inme.ontology.value import Ontology
from inme.ontology.vocabulary import OWL, RANGE, SUBCLASS_OF, SUBPROPERTY_OF, TYPE
from inme.proposals import restrictions
from inme.proposals.filler_rules import FillerRules
from inme.tasks.task import Task

MADE_FROM = toy_iri("made from")


def made_from(subject, filler, relation=MADE_FROM):
    return Edge(toy_iri(subject), relation, toy_iri(filler))


GAPS = [made_from("lemon juice", "lemon"), made_from("plum juice", "plum")]
DAMAGED = orchard().without(GAPS)


def pairs(table):
    return set(zip(table.label, table.parent_label, strict=True))


def offered(ontology, term):
    return set(inme.suggest(ontology, top=50, terms=term, relation="made from").parent_label)


def test_the_gaps_are_listed_and_classes_that_need_no_filler_are_not():
    table = inme.suggest(DAMAGED, relation="made_from")
    assert pairs(table) == {("lemon juice", "lemon"), ("plum juice", "plum")}
    assert set(table.relation_label) == {"made from"} and "parent has" not in "".join(table.evidence)
    assert inme.suggest(orchard(), relation="made_from").empty


def test_scope_and_decisions_apply():
    curator = Curator(DAMAGED)
    table = curator.suggest(relation="made from", under="citrus juice")
    assert pairs(table) == {("lemon juice", "lemon")}
    again = curator.suggest(relation="made from", decisions=table.assign(accept="no"))
    assert pairs(again) == {("plum juice", "plum")}


def test_what_is_inherited_or_follows_from_a_chain_or_breaks_a_range_is_never_offered():
    assert {"lemon", "orange"} <= (before := offered(DAMAGED, "lemon juice"))
    assert before.isdisjoint({"citrus", "fruit", "food"}) and "orange juice" in before
    chained = DAMAGED.adding(
        [made_from("lemon juice", "orange juice", "urn:blend_of")],
        chains=[(("urn:blend_of", MADE_FROM), MADE_FROM)],
    )
    assert "orange" not in offered(chained, "lemon juice")
    ranged = DAMAGED.adding(property_axioms=[(MADE_FROM, RANGE, toy_iri("fruit"))])
    assert not any("juice" in label for label in offered(ranged, "lemon juice"))


@pytest.mark.parametrize("seed", range(12))
def test_the_rules_rule_out_what_the_reasoner_entails(seed):
    random, names = np.random.default_rng(seed), [f"urn:{i:02}" for i in range(14)]
    edges = [
        Edge(names[s], r, names[o]) for r in ["r"] * 7 + ["sub"] * 3 for s, o in [random.permutation(14)[:2]]
    ]
    axioms = [("sub", SUBPROPERTY_OF, "r"), *[("r", TYPE, OWL + "TransitiveProperty")] * (seed % 2)]
    tree = [(names[i], names[random.integers(i)]) for i in range(1, 14)]
    ontology = Ontology.of(subsumptions=tree, properties=["r", "sub"], property_axioms=axioms).adding(edges)
    graph = whole_graph(Task.of(ontology, "r"))
    ours = FillerRules.of(ontology, graph).entailed(graph, graph.itself)
    assert np.array_equal(ours.toarray(), inme.reason(ontology).fillers("r").toarray())


@pytest.mark.parametrize("is_transitive", [False, True])
def test_only_a_transitive_relation_is_kept_free_of_cycles(is_transitive):
    names = [f"urn:field_{letter}" for letter in "abcdefghijkl"]
    axioms = [("urn:next_to", TYPE, OWL + "TransitiveProperty")] * is_transitive
    fields = Ontology.of(subsumptions=[(name, "urn:field") for name in names], property_axioms=axioms)
    fields = fields.adding(Edge(one, "urn:next_to", other) for one, other in pairwise(names))
    table = inme.suggest(fields, top=50, terms=names[1], relation="next to")
    assert (names[0] in set(table.parent_id)) != is_transitive
    assert (names[3] in set(table.parent_id)) != is_transitive


def test_all_means_the_common_relations_and_is_a_adds_the_parents(monkeypatch):
    with pytest.raises(InmeError, match="no relation with 50 restrictions"):
        inme.suggest(DAMAGED, relation="all")
    monkeypatch.setattr(restrictions, "FEWEST_FOR_ALL", 10)
    damaged = DAMAGED.without([(toy_iri("berry juice"), toy_iri("fruit juice"))])
    table = inme.suggest(
        damaged.adding([made_from("plum", "peach", "urn:rare")]), 1, 0.1, relation=["all", "is_a"]
    )
    assert set(table.relation_label) == {"made from", "is a"} and table.confidence.is_monotonic_decreasing


def test_a_new_term_gets_a_filler_from_its_batch_and_every_export_writes_it():
    terms = [
        {"id": "http://x.org/lime", "label": "lime", "definition": "A citrus that is green."},
        {"id": "http://x.org/juice", "label": "lime juice", "definition": "A citrus juice."},
    ]
    table = inme.place(orchard(), terms, top=1, relation="made from")
    assert list(table.parent_label) == ["citrus", "citrus juice", "lime"]
    assert set(table.kind) == {"new class"}
    assert "lime" not in set(inme.place(orchard(), terms, relation="made from", separately=True).parent_label)
    for to in ("robot", "turtle", "sparql", "kgcl"):
        assert "made_from" in inme.export(table.assign(accept="yes"), to, onto=orchard())


def test_from_the_command_to_an_ontology_without_the_gap(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ids = {iri: f"X:{number}" for number, iri in enumerate(DAMAGED.classes)}
    tags = {MADE_FROM: "relationship: made_from", SUBCLASS_OF: "is_a:"}
    stanzas = [
        f"[Term]\nid: {ids[iri]}\nname: {DAMAGED.label(iri)}\n"
        + "".join(f"{tags[r]} {ids[o]}\n" for s, r, o in DAMAGED.edges if s == iri)
        for iri in DAMAGED.classes
    ]
    Path("x.obo").write_text("\n".join(["ontology: x\n", *stanzas, "[Typedef]\nid: made_from\n"]))
    assert CliRunner().invoke(suggest, ["x.obo", "--relation", "made_from", "-o", "r.tsv"]).exit_code == 0
    sheet = pd.read_csv("r.tsv", sep="\t", dtype=str, keep_default_na=False).assign(accept="yes")
    inme.export(sheet, output="more.ttl")
    assert inme.reason(["x.obo", "more.ttl"]).entails("plum juice", "plum", relation="made_from")
