"""Hiding existential restrictions: names, leaks, the filter and the record."""

import json
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner

import inme
from inme import InmeError
from inme.boosted import training
from inme.boosted.graph import whole_graph
from inme.commands.eval import eval_command
from inme.experiment.runs import Run, perform
from inme.ontology.axioms import Combination, Edge, Restriction
from inme.ontology.hierarchy import told_pairs
from inme.ontology.orchard import orchard
from inme.ontology.relations import asserted_restrictions, relation_named
from inme.ontology.toy import toy_iri
from inme.ontology.value import Ontology
from inme.ontology.vocabulary import LABEL, OBO, OWL, SUBCLASS_OF, SUBPROPERTY_OF, TYPE
from inme.tasks.splits import Split, random_split
from inme.tasks.task import Task

MADE_FROM, PART_OF = toy_iri("made from"), OBO + "BFO_0000050"
ORCHARD = orchard().adding(
    property_axioms=[
        ("urn:pressed_from", SUBPROPERTY_OF, MADE_FROM),
        (MADE_FROM, SUBPROPERTY_OF, "urn:derives_from"),
        ("urn:yields", OWL + "inverseOf", MADE_FROM),
        ("urn:source_of", OWL + "inverseOf", "urn:derives_from"),
    ]
)
PAIRS = asserted_restrictions(ORCHARD, MADE_FROM)
CHAIN = Ontology.of(classes=[f"urn:{i:02}" for i in range(12)]).adding(
    Edge(f"urn:{i:02}", PART_OF, f"urn:{i + 1:02}") for i in range(11)
)
TRANSITIVE = [(PART_OF, TYPE, OWL + "TransitiveProperty")]


@pytest.fixture(autouse=True)
def few_maskings(monkeypatch):
    monkeypatch.setattr(training, "MOST_MASKINGS", 2)


@pytest.mark.parametrize("name", ["part_of", "part of", "Part Of", "partOf", "BFO:0000050", PART_OF])
def test_a_relation_has_many_names(name):
    assert relation_named(CHAIN.adding(annotations=[(PART_OF, LABEL, "part of")]), name) == PART_OF


def test_a_wrong_name_lists_the_relations_and_a_shared_one_their_ids():
    with pytest.raises(InmeError, match=r"(?s)no relation 'part'.*toy:made_from made from \(16\)"):
        relation_named(ORCHARD, "part")
    twice = ORCHARD.adding([Edge(PAIRS[0][0], "urn:madeFrom", PAIRS[1][1])])
    with pytest.raises(InmeError, match=r"(?s)Several.*urn:madeFrom"):
        relation_named(twice, "made from")
    assert relation_named(twice, "toy:made_from") == MADE_FROM
    assert relation_named(twice, "is_a") == SUBCLASS_OF
    with pytest.raises(InmeError, match="too few restrictions on 'made from' to train on: 4"):
        inme.evaluate("toy", relation="made from")


COPIES = {
    "sub-property": lambda s, o: {"edges": [Edge(s, "urn:pressed_from", o)]},
    "super-property": lambda s, o: {"edges": [Edge(s, "urn:derives_from", o)]},
    "inverse": lambda s, o: {"edges": [Edge(o, "urn:yields", s)]},
    "inverse of a super-property": lambda s, o: {"edges": [Edge(o, "urn:source_of", s)]},
    "definition": lambda s, o: {"equivalences": [(s, Restriction(MADE_FROM, "some", o))]},
    "only": lambda s, o: {"restrictions": [(s, Restriction(MADE_FROM, "only", o))]},
    "at least": lambda s, o: {"restrictions": [(s, Restriction(MADE_FROM, "min", o, 1))]},
    "nested": lambda s, o: {
        "restrictions": [(s, Restriction(MADE_FROM, "some", Combination("and", (o, toy_iri("food")))))]
    },
    "general axiom": lambda s, o: {"restrictions": [(Restriction(MADE_FROM, "some", o), s)]},
    "assertion": lambda s, o: {"assertions": [(s, MADE_FROM, o)]},
}


@pytest.mark.parametrize("copy", COPIES.values(), ids=COPIES)
def test_even_a_single_axiom_that_repeats_a_hidden_restriction_is_withheld(copy):
    plain = random_split(ORCHARD, relation=MADE_FROM)
    repeated = ORCHARD.adding(**copy(*plain.test[0]))
    assert repeated != ORCHARD
    assert replace(plain, ontology=repeated).training == plain.training


def test_a_definition_keeps_its_genus_and_its_other_conjuncts():
    split = random_split(ORCHARD, relation=MADE_FROM)
    subject, filler = split.test[0]
    sweet = Restriction("urn:tastes", "some", filler)
    definition = Combination("and", (toy_iri("food"), Restriction(MADE_FROM, "some", filler), sweet))
    training = replace(split, ontology=ORCHARD.adding(equivalences=[(subject, definition)])).training
    reasoner = inme.reason(training)
    assert not reasoner.entails(Edge(subject, MADE_FROM, filler))
    assert reasoner.entails(Edge(subject, "urn:tastes", filler))
    assert (subject, toy_iri("food")) in told_pairs(training)


def test_annotations_that_name_the_fillers_reach_no_text_index_although_most_terms_have_other_notes():
    others = [f"urn:other_{i}" for i in range(900)]
    plain = ORCHARD.adding(classes=others, annotations=[(iri, "urn:note", "checked") for iri in others])
    noted = plain.adding(annotations=[(s, "urn:note", f"source: {o}") for s, o in PAIRS])
    one, other = (random_split(ontology, relation=MADE_FROM).training for ontology in (plain, noted))
    assert one == other


def test_a_restriction_in_both_directions_is_hidden_in_both():
    mutual = CHAIN.adding(Edge(o, r, s) for s, r, o in CHAIN.edges)
    split = random_split(mutual, relation=PART_OF)
    seen = set(asserted_restrictions(split.training, PART_OF))
    assert seen == set(split.train) == {pair[::-1] for pair in seen}
    assert seen.isdisjoint(split.test + split.valid) and len(split.test) == 3


@pytest.mark.parametrize(
    ("model", "ranker"), [("inme", "boosted"), ("lineage", "self-matching"), ("owl2vec", "forest")]
)
def test_changing_the_hidden_restrictions_changes_no_prediction(model, ranker):
    split = random_split(ORCHARD, relation=MADE_FROM)
    valid, test = (tuple((s, toy_iri("food")) for s, _ in part) for part in (split.valid, split.test))
    moved = split.training.adding(Edge(s, MADE_FROM, o) for s, o in valid + test)
    run = Run.of(model, ranker, dim=4).changed({"epochs": 2, "trees": 5})
    one, other = perform(run, split), perform(run, Split(moved, split.train, valid, test, relation=MADE_FROM))
    np.testing.assert_equal(one.best, other.best)
    assert not np.array_equal(one.ranks["filtered"].better, other.ranks["filtered"].better)


class Farthest:
    """Prefers the classes at the far end of the chain."""

    def rank(self, task, children):
        return ((child, np.arange(12)) for child in children)


@pytest.mark.parametrize(("axioms", "better"), [([], 10), (TRANSITIVE, 0)])
def test_only_a_transitive_relation_has_a_closure(axioms, better):
    chain = CHAIN.adding(property_axioms=axioms)
    first, *rest = asserted_restrictions(chain, PART_OF)
    outcome = perform(Run.of(ranker=Farthest()), Split(chain, tuple(rest), (), (first,), relation=PART_OF))
    assert outcome.ranks["filtered"].better.tolist() == [better]
    assert whole_graph(Task.of(chain, PART_OF)).ancestors.nnz == (66 if axioms else 11)


def test_an_inherited_test_edge_is_reported_apart():
    inherited, new = (toy_iri("lemon juice"), toy_iri("citrus")), (toy_iri("plum juice"), toy_iri("plum"))
    ontology = ORCHARD.adding([Edge(inherited[0], MADE_FROM, inherited[1])])
    train = tuple(pair for pair in PAIRS if pair != new)
    outcome = perform(
        Run.of(ranker="boosted"), Split(ontology, train, (), (inherited, new), relation=MADE_FROM)
    )
    assert outcome.entailed.tolist() == [True, False]


def test_the_command_records_the_relation(tmp_path):
    terms = [
        f"[Term]\nid: X:{i}\nname: segment {i}\nrelationship: part_of X:{i // 2}\n" for i in range(1, 21)
    ]
    (path := tmp_path / "x.obo").write_text("\n".join(["[Term]\nid: X:0\nname: body\n", *terms]))
    result = CliRunner().invoke(
        eval_command, [str(path), "--ranker", "boosted", "--relation", "part_of", "--json"]
    )
    record = json.loads(result.stdout)
    assert (record["version"], record["n_train"], record["n_test"]) == (1, 14, 4)
    assert record["relation"]["label"] == "part_of"
