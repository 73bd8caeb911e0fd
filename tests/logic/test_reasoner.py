"""The reasoner on cases that are worked out by hand."""

import pickle
import random

import pytest

import inme
from inme.logic.normal_forms import Axiom
from inme.logic.reasoner import Conflict, Reasoner
from inme.ontology.axioms import Combination, Edge, Restriction
from inme.ontology.toy import toy, toy_iri
from inme.ontology.value import Ontology
from inme.ontology.vocabulary import NOTHING, SUBCLASS_OF, THING, TYPE, local_name

EX = "http://example.org/"


@pytest.fixture
def reason(tmp_path):
    def from_axioms(axioms):
        declared = " ".join(f"Declaration(Class(:{name}))" for name in "ABCDE")
        (tmp_path / "case.ofn").write_text(f"Prefix(:=<{EX}>) Ontology(<{EX}case> {declared} {axioms})")
        return inme.reason(tmp_path / "case.ofn")

    return from_axioms


def some(property, filler):
    return f"ObjectSomeValuesFrom(:{property} {filler if '(' in filler else ':' + filler})"


@pytest.mark.parametrize(
    "axioms, ancestors",
    [
        (f"SubClassOf(:A {some('r', 'B')}) SubObjectPropertyOf(:r :s) ObjectPropertyDomain(:s :C)", "C"),
        (f"SubClassOf(:A {some('r', 'B')}) ObjectPropertyDomain(:r ObjectIntersectionOf(:C :D))", "CD"),
        (f"SubClassOf(:A {some('r', 'B')}) ObjectPropertyRange(:r :C) SubClassOf({some('r', 'C')} :D)", "D"),
        (f"SubClassOf(:B {some('r', 'A')}) ObjectPropertyRange(:r :C)", ""),
        (
            f"SubClassOf(:A {some('r', 'B')}) SubObjectPropertyOf(:r :s) SubClassOf({some('r', 'D')} :E) "
            "ObjectPropertyRange(:s ObjectIntersectionOf(:C :D))",
            "E",
        ),
        (
            f"SubClassOf(:A {some('r', some('r', 'B'))}) TransitiveObjectProperty(:r) "
            f"SubClassOf({some('r', 'B')} :C)",
            "C",
        ),
        (f"SubClassOf(:A {some('r', some('r', 'B'))}) SubClassOf({some('r', 'B')} :C)", ""),
        (
            f"SubClassOf(:A {some('r', some('s', some('r', 'B')))}) SubClassOf({some('t', 'B')} :C) "
            "SubObjectPropertyOf(ObjectPropertyChain(:r :s :r) :t)",
            "C",
        ),
        (f"ReflexiveObjectProperty(:r) SubClassOf({some('r', 'A')} :B) ObjectPropertyRange(:r :C)", "BC"),
        ("EquivalentClasses(:B ObjectUnionOf(:A :C))", "B"),
        ("SubClassOf(:A ObjectUnionOf(:B :C)) EquivalentClasses(:D ObjectUnionOf(:B :C))", "D"),
        (f"SubClassOf(:A ObjectHasValue(:r :b)) ClassAssertion(:B :b) SubClassOf({some('r', 'B')} :C)", "C"),
        ("SubClassOf(owl:Thing :B)", "B"),
        ("EquivalentClasses(:A :B) SubClassOf(:B :C)", "BC"),
        # A name that is both a class and an individual stands for two things.
        ("SubClassOf(:A :B) Declaration(NamedIndividual(:B)) ClassAssertion(:C :B)", "B"),
        (
            f"SubClassOf(:A :B) Declaration(NamedIndividual(:B)) ClassAssertion({some('r', 'C')} :B) "
            "ObjectPropertyDomain(:r :D)",
            "B",
        ),
        # A part that the readers cannot keep must not make a condition easier to meet.
        ('SubClassOf(:A :B) EquivalentClasses(:C ObjectIntersectionOf(:B DataHasValue(:p "1")))', "B"),
        ('SubClassOf(:A :B) SubClassOf(ObjectIntersectionOf(:B DataHasValue(:p "1")) :C)', "B"),
        (
            "SubClassOf(:A :B) "
            'SubClassOf(:A ObjectComplementOf(ObjectIntersectionOf(:B DataHasValue(:p "1"))))',
            "B",
        ),
        ('SubClassOf(:A :B) DisjointClasses(:A ObjectIntersectionOf(:B DataHasValue(:p "1")))', "B"),
    ],
)
def test_ancestors(reason, axioms, ancestors):
    reasoner = reason(axioms)
    assert "".join(sorted(map(local_name, reasoner.ancestors("A")))) == ancestors
    assert reasoner.unsatisfiable == ()


@pytest.mark.parametrize(
    "axioms, unsatisfiable",
    [
        ("SubClassOf(:A owl:Nothing) SubClassOf(:B :A)", "AB"),
        (f"SubClassOf(:A {some('r', 'B')}) SubClassOf(:B :C) SubClassOf(:B ObjectComplementOf(:C))", "AB"),
        ("DisjointClasses(:B :C :D) SubClassOf(:A :B) SubClassOf(:A :D) SubClassOf(:E :B)", "A"),
        (f"SubClassOf(:A {some('r', 'B')}) ObjectPropertyRange(:r :C) DisjointClasses(:B :C)", "A"),
        ("ClassAssertion(:A :a) ClassAssertion(:B :a) DisjointClasses(:A :B)", "a"),
    ],
)
def test_unsatisfiable_classes(reason, axioms, unsatisfiable):
    assert "".join(map(local_name, reason(axioms).unsatisfiable)) == unsatisfiable


def test_an_unsatisfiable_class_stays_under_its_told_parents():
    reasoner = Reasoner(toy().adding([(toy_iri("apple"), toy_iri("drink"))]))
    assert reasoner.ancestors("apple") == set(map(toy_iri, ["drink", "fruit", "food"]))
    assert reasoner.entails("apple", "lemon") and reasoner.entails("apple juice")
    assert Edge(toy_iri("apple"), SUBCLASS_OF, toy_iri("drink")) in [
        axiom.edge for axiom in reasoner.explain("apple juice")
    ]
    assert "unsatisfiable 2" in repr(reasoner)


def test_cycles_leave_out_what_the_ontology_states(reason):
    reasoner = reason("EquivalentClasses(:A :B) SubClassOf(:C :D) SubClassOf(:D :E) SubClassOf(:E :C)")
    assert reasoner.cycles == ((EX + "C", EX + "D", EX + "E"),)


def test_a_told_hierarchy_is_not_saturated():
    reasoner = Reasoner(Ontology.of(subsumptions=["ab", "bc", "cb", "ad", "cd"]))
    assert reasoner.ancestors("a") == set("bcd") and reasoner.cycles == (("b", "c"),)
    assert reasoner.hierarchy.parents.toarray()[0].tolist() == [False, True, True, False]
    assert reasoner.unsatisfiable == () and "_graph" not in vars(reasoner)


def test_axioms_outside_el_are_counted(reason):
    reasoner = reason(
        "SubClassOf(:A ObjectAllValuesFrom(:r :B)) EquivalentClasses(:C ObjectUnionOf(:A :B)) "
        "SubClassOf(ObjectUnionOf(:A :B) :D) SubClassOf(:A ObjectComplementOf(:E)) "
        "SubClassOf(:B ObjectMinCardinality(2 :r)) InverseObjectProperties(:r :s) "
        "SymmetricObjectProperty(:r) "
        "TransitiveObjectProperty(:r) ObjectPropertyRange(:r ObjectIntersectionOf(:A :B))"
    )
    kinds = ["universal restriction", "union", "cardinality", "inverse property", "symmetric property"]
    assert reasoner.outside_el == dict.fromkeys(kinds, 1)


def test_a_conflict_blames_only_the_edges_that_it_rests_on():
    names = [("lemon", "food"), ("apple", "drink"), ("new", "lemon"), ("lemon", "new")]
    edges = [Edge(toy_iri(low), SUBCLASS_OF, toy_iri(high)) for low, high in names]
    assert Reasoner(toy()).conflicts(edges) == [
        Conflict("unsatisfiable", (toy_iri("apple"), toy_iri("apple juice")), (edges[1],)),
        Conflict("equivalent", (toy_iri("lemon"), toy_iri("new")), (edges[3], edges[2])),
    ]


def test_a_new_individual_can_conflict():
    edges = [Edge("new", TYPE, toy_iri(name)) for name in ("drink", "lemon")]
    assert Reasoner(toy()).conflicts(edges) == [Conflict("unsatisfiable", ("new",), tuple(edges))]


def test_axioms_read_as_in_manchester_syntax():
    reasoner, juice = Reasoner(toy()), toy_iri("apple juice")
    no_lemon = Combination("not", (Restriction(toy_iri("made from"), "min", toy_iri("lemon"), 1),))
    axioms = [
        Axiom("restrictions", (juice, Combination("and", (toy_iri("drink"), no_lemon)))),
        Axiom("disjointness", (juice, "b", "c")),
        Axiom("chains", (("r", "s"), "t")),
    ]
    assert list(map(reasoner.text, axioms)) == [
        "'apple juice' SubClassOf drink and (not ('made from' min 1 lemon))",
        "DisjointClasses: 'apple juice', b, c",
        "r o s SubPropertyOf t",
    ]


def test_a_name_that_the_ontology_lacks_is_refused():
    with pytest.raises(inme.InmeError, match="lemmon"):
        Reasoner(toy()).entails("lemmon", "fruit")
    with pytest.raises(inme.InmeError, match="made of"):
        Reasoner(toy()).entails("lemon juice", "fruit", "made of")


def test_long_intersections_and_disjointness_lists():
    names = [f"c{number}" for number in range(3000)]
    reasoner = Reasoner(
        Ontology.of(
            classes=["all"],
            subsumptions=[("low", name) for name in names] + [("two", "d1"), ("two", "d2999")],
            equivalences=[("all", Combination("and", tuple(names)))],
            disjointness=[tuple(name.replace("c", "d") for name in names)],
        )
    )
    assert "all" in reasoner.ancestors("low") and reasoner.unsatisfiable == ("two",)


def test_a_reasoner_can_be_pickled():
    reasoner = Reasoner(toy())
    assert not reasoner.entails("apple", NOTHING)
    assert pickle.loads(pickle.dumps(reasoner)).conflicts(
        [Edge(toy_iri("apple"), SUBCLASS_OF, toy_iri("drink"))]
    )


@pytest.mark.parametrize("seed", range(30))
def test_a_bare_hierarchy_is_answered_without_a_saturation_and_as_with_one(seed):
    draw, names = random.Random(seed), [f"urn:{letter}" for letter in "abcdefgh"]
    ontology = Ontology.of(
        classes=names,
        subsumptions=[tuple(draw.sample(names, 2)) for _ in range(seed % 10)],
        restrictions=[(names[0], Restriction("urn:part", "some", names[1]))],
    )
    quick, full = Reasoner(ontology), Reasoner(ontology)
    full._is_only_told = False
    ends = [*names, "urn:new", THING]
    edges = [Edge(draw.choice(ends), SUBCLASS_OF, draw.choice(ends)) for _ in range(8)]
    for question in ("conflicts", "compatible", "implied"):
        assert getattr(quick, question)(iter(edges)) == getattr(full, question)(edges)
    assert [*map(quick.explain, edges)] == [*map(full.explain, edges)]
    assert "_graph" not in vars(quick)
    assert pickle.loads(pickle.dumps(quick)).conflicts(edges) == quick.conflicts(edges)
    [conflict] = quick.conflicts([Edge(names[1], SUBCLASS_OF, NOTHING)])
    assert names[0] in conflict.classes
