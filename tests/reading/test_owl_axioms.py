"""What a reasoner needs is kept, and nothing that is kept says more than the file."""

from urllib.parse import unquote

import pytest

import inme
from inme.ontology.axioms import Combination, Restriction
from inme.ontology.class_axioms import for_embedding
from inme.ontology.hierarchy import told_pairs
from inme.ontology.vocabulary import NOTHING, OWL, THING, TYPE

A, B, C, P, Q = (f"urn:x:{name}" for name in "abcpq")
ACID = 'DataHasValue(:ph "2")'


@pytest.fixture
def functional(write):
    declarations = " ".join(f"Declaration(Class(:{name}))" for name in "abc")
    return lambda body: inme.load(write(f"Prefix(:=<urn:x:>) Ontology({declarations}\n{body}\n)"))


def test_axioms_on_properties(functional):
    onto = functional("""
        TransitiveObjectProperty(:p) ReflexiveObjectProperty(:q)
        SubObjectPropertyOf(ObjectPropertyChain(:q :p) :p)
        ObjectPropertyDomain(:p ObjectIntersectionOf(:a :b)) ObjectPropertyRange(:p ObjectUnionOf(:a :b))""")
    assert onto.property_axioms == (
        (P, TYPE, OWL + "TransitiveProperty"),
        (Q, TYPE, OWL + "ReflexiveProperty"),
    )
    assert onto.chains == (((Q, P), P),)
    assert set(onto.restrictions) == {
        (Restriction(P, "some", THING), Combination("and", (A, B))),
        (THING, Restriction(P, "only", Combination("or", (A, B)))),
    }
    plain = for_embedding(onto)
    assert plain.restrictions == plain.property_axioms == plain.chains == ()


def test_nothing_and_thing(functional):
    onto = functional("SubClassOf(:a owl:Nothing) SubClassOf(owl:Thing :b) SubClassOf(:c owl:Thing)")
    assert set(onto.restrictions) == {(A, NOTHING), (THING, B)}
    assert onto.classes == (A, B, C)


def test_a_path_through_deprecated_classes(functional):
    onto = functional("""
        SubClassOf(:a :old) SubClassOf(:old :older) SubClassOf(:older :old) SubClassOf(:older :c)
        AnnotationAssertion(owl:deprecated :old "true") AnnotationAssertion(owl:deprecated :older "true")""")
    assert (onto.classes, onto.subsumptions, list(told_pairs(onto))) == ((A, B, C), (), [(A, C)])
    assert C in inme.reason(onto).ancestors(A)


@pytest.mark.parametrize(
    ("axiom", "kept"),
    [
        (f"EquivalentClasses(:a ObjectIntersectionOf(:b {ACID}))", [(A, Combination("and", (THING, B)))]),
        (f"SubClassOf(ObjectIntersectionOf(:b {ACID}) :a)", []),
        (f"SubClassOf(:a ObjectComplementOf(ObjectIntersectionOf(:b {ACID})))", []),
        (f"SubClassOf(:a ObjectMaxCardinality(1 :p ObjectIntersectionOf(:b {ACID})))", []),
        (f"DisjointClasses(:a ObjectIntersectionOf(:b {ACID}))", []),
        (f"DisjointUnion(:a :b {ACID})", [(Combination("or", (B,)), A)]),
    ],
)
def test_a_dropped_part_never_strengthens_an_axiom(functional, axiom, kept):
    onto = functional(axiom)
    assert (list(onto.restrictions), onto.equivalences, onto.disjointness) == (kept, (), ())
    assert [count for _, count in onto.source.skipped] == [1]


def test_the_type_of_an_individual_says_nothing_of_the_class_with_its_name(functional):
    onto = functional("ClassAssertion(ObjectSomeValuesFrom(:p :b) :a)")
    assert onto.restrictions == ((Combination("one of", (A,)), Restriction(P, "some", B)),)


def test_a_long_disjointness_is_one_axiom(functional):
    names = " ".join(f":c{number}" for number in range(400))
    onto = functional(f'DisjointClasses(Annotation(rdfs:comment "why") {names}) DisjointClasses(:a :b)')
    assert sorted(map(len, onto.disjointness)) == [2, 400]
    assert for_embedding(onto).disjointness == ((A, B),)


@pytest.mark.parametrize(
    "iri", ["http://example.org/a b", "http://example.org/a[1]", "http://example.org/a|b&c"]
)
@pytest.mark.parametrize(
    "text",
    [
        'Ontology(SubClassOf(<{iri}> <urn:x:a>) AnnotationAssertion(rdfs:label <urn:x:a> "<a b>"))',
        'Ontology: Class: <{iri}> SubClassOf: <urn:x:a> Class: <urn:x:a> Annotations: rdfs:label "<a b>"',
        f'<Ontology xmlns="{OWL}"><SubClassOf><Class IRI="{{escaped}}"/><Class IRI="urn:x:a"/></SubClassOf>'
        '<AnnotationAssertion><AnnotationProperty abbreviatedIRI="rdfs:label"/><IRI>urn:x:a</IRI>'
        "<Literal>&lt;a b&gt;</Literal></AnnotationAssertion></Ontology>",
    ],
)
def test_an_illegal_iri_is_read(write, text, iri):
    onto = inme.load(write(text.format(iri=iri, escaped=iri.replace("&", "&amp;"))))
    ((child, parent),) = onto.subsumptions
    assert (unquote(child), parent, onto.labels) == (iri, A, {A: "<a b>"})


def test_a_malformed_annotation_is_left_out(functional, caplog):
    onto = functional('AnnotationAssertion(rdfs:label :a "a" b)\nSubClassOf(:a :b)')
    assert (onto.subsumptions, onto.source.skipped) == (((A, B),), (("malformed lines", 1),))
    assert "line 2" in caplog.text
    with pytest.raises(inme.InmeError, match="line 2"):
        functional('AnnotationAssertion(rdfs:label :a "a" b) SubClassOf(:a :b)')
