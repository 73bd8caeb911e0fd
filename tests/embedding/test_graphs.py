"""The raw graph, the projection and the normal forms, against results worked out by hand."""

import pytest

from inme.embedding.walks.axiom_sentences import manchester
from inme.embedding.walks.graph import raw_graph
from inme.embedding.walks.projection import projection
from inme.logic.normal_forms import Normal, normal_forms
from inme.ontology.axioms import Combination, Restriction
from inme.ontology.value import Ontology
from inme.ontology.vocabulary import LABEL, NOTHING, OBO_IN_OWL, OWL, RDFS, THING, local_name


def some(filler, property="r"):
    return Restriction(property, "some", filler)


def both(*operands):
    return Combination("and", operands)


def either(*operands):
    return Combination("or", operands)


def written(triples):
    return {" ".join(map(local_name, triple)) for triple in triples}


BOUNDS = [("r", RDFS + "domain", "D"), ("r", RDFS + "range", "R")]
RULES = {
    "subclass": ({"subsumptions": [("A", "B")]}, "A subClassOf B, B superClassOf A"),
    "thing and nothing": ({"restrictions": [("A", both(THING, NOTHING)), ("A", some(THING))]}, ""),
    "membership": ({"memberships": [("a", "A")]}, "a type A, A typeOf a"),
    "equivalence": (
        {"equivalences": [("A", "B")]},
        "A subClassOf B, B subClassOf A, A superClassOf B, B superClassOf A",
    ),
    "same as": ({"assertions": [("a", OWL + "sameAs", "b")]}, "a sameAs b, b sameAs a"),
    "some": ({"restrictions": [("A", some("B"))]}, "A r B"),
    "only": ({"equivalences": [("A", Restriction("r", "only", "B"))]}, "A r B"),
    "cardinality": ({"restrictions": [("A", Restriction("r", "min", "B", 2))]}, "A r B"),
    "value": ({"restrictions": [("A", Restriction("r", "value", "b"))]}, "A r b"),
    "restriction on the left": ({"restrictions": [(some("B"), "A")]}, "A r B"),
    "filler members": ({"restrictions": [("A", some(either("B", "C", both("D", "E"))))]}, "A r B, A r C"),
    "union": (
        {"equivalences": [("A", either("B", some("C")))]},
        "A subClassOf B, B superClassOf A, A r C",
    ),
    "domain and range": ({"property_axioms": BOUNDS}, "D r R"),
    "bounds of classes": (
        {"property_axioms": BOUNDS, "restrictions": [("A", some("B"))]},
        "D r R, A r B, A subClassOf D, D superClassOf A, B subClassOf R, R superClassOf B",
    ),
    "bounds of individuals": (
        {"property_axioms": BOUNDS, "assertions": [("a", "r", "b")]},
        "D r R, a r b, a type D, D typeOf a, b type R, R typeOf b",
    ),
    "inverse": (
        {"property_axioms": [("s", OWL + "inverseOf", "r")], "restrictions": [("A", some("B"))]},
        "A r B, B s A",
    ),
    "equivalent property": (
        {"property_axioms": [("r", OWL + "equivalentProperty", "s")], "assertions": [("a", "r", "b")]},
        "a r b, a s b",
    ),
    "literals": (
        {
            "annotations": [("A", LABEL, "x"), ("A", OBO_IN_OWL + "hasBroadSynonym", "y")],
            "data_assertions": [("a", "weight", "3")],
        },
        "A label x, a weight 3",
    ),
    "not projected": (
        {
            "disjointness": [("A", "B")],
            "restrictions": [("A", Combination("not", ("B",)))],
            "property_axioms": [("r", RDFS + "subPropertyOf", "s")],
        },
        "",
    ),
}


@pytest.mark.parametrize("rule", RULES)
def test_projection_rule(rule):
    parts, expected = RULES[rule]
    assert written(projection(Ontology.of(classes="ABCDER", **parts))) == set(expected.split(", ")) - {""}


def test_projection_without_literals_and_reverse_edges():
    onto = Ontology.of(subsumptions=[("A", "B")], annotations=[("A", LABEL, "x")])
    assert written(projection(onto, literals=False, reverse=False)) == {"A subClassOf B"}


def test_raw_graph_of_a_definition():
    onto = Ontology.of(equivalences=[("A", both("B", Restriction("r", "min", "C", 7)))])
    assert written(raw_graph(onto)) == {
        "A equivalentClass 0",
        "0 type Class",
        "0 intersectionOf 1",
        "1 first B",
        "1 rest 2",
        "2 first 3",
        "2 rest nil",
        "3 type Restriction",
        "3 onProperty r",
        "3 minCardinality 7",
        "3 onClass C",
    }


def test_manchester_tokens():
    expression = either(
        Combination("not", ("A",)), Restriction("r", "max", Combination("one of", ("a", "b")), 2)
    )
    assert " ".join(manchester(expression)) == "not A or r max 2 a b"


@pytest.mark.parametrize(
    "parts, expected",
    [
        (
            {"restrictions": [("A", some(both("B", "C")))]},
            [
                Normal("some_right", ("A", both("B", "C")), "r"),
                Normal("subclass", (both("B", "C"), "B")),
                Normal("subclass", (both("B", "C"), "C")),
            ],
        ),
        (
            {"restrictions": [(both("A", "B", "C"), "D")]},
            [
                Normal("intersection", ("A", both("B", "C"), "D")),
                Normal("intersection", ("B", "C", both("B", "C"))),
            ],
        ),
        (
            {"equivalences": [("A", both("B", Restriction("r", "only", "C")))]},
            [Normal("subclass", ("A", "B"))],
        ),
        ({"restrictions": [("A", either("B", "C"))]}, []),
        ({"disjointness": [("A", "B")]}, [Normal("disjoint", ("A", "B"))]),
        ({"restrictions": [("A", NOTHING)]}, [Normal("disjoint", ("A", "A"))]),
        ({"assertions": [("a", "r", "b")]}, [Normal("some_right", ("a", "b"), "r")]),
    ],
)
def test_normal_forms(parts, expected):
    assert normal_forms(Ontology.of(**parts)) == expected
