import pytest

import inme
from inme.ontology.axioms import Combination, Restriction
from inme.ontology.hierarchy import Hierarchy, told_pairs
from inme.ontology.vocabulary import SUBCLASS_OF, THING
from inme.ontology.class_axioms import for_embedding
from inme.text.tokens import label_words

PREFIXES = """
@prefix : <urn:x:> .
@prefix ex: <http://example.org/> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
"""
A, B, C, D, P, I = (f"urn:x:{name}" for name in "abcdpi")  # noqa: E741


@pytest.fixture
def turtle(write):
    return lambda body, **options: inme.load(write(PREFIXES + body), **options)


def test_an_undeclared_parent_is_a_class_and_thing_is_not(turtle):
    onto = turtle(":a a owl:Class ; rdfs:subClassOf :b, owl:Thing, rdfs:Resource . owl:Thing a owl:Class .")
    assert (onto.classes, onto.subsumptions) == ((A, B), ((A, B),))


@pytest.mark.parametrize(
    "mark",
    [
        "owl:deprecated true",
        'owl:deprecated "1"',
        'owl:deprecated "merged in 2019"',
        "ex:deprecated true",
        "rdfs:subClassOf ex:Obsolete_class",
        'owl:deprecated "True"@en',
        "a owl:DeprecatedClass",
        "rdfs:subClassOf owl:DeprecatedClass",
        "rdfs:subClassOf <http://www.geneontology.org/formats/oboInOwl#ObsoleteClass>",
    ],
)
def test_a_deprecated_term_is_no_class(turtle, mark):
    onto = turtle(f"""
        :b a owl:Class ; rdfs:label "old" ; {mark} .
        :a owl:deprecated false ; rdfs:seeAlso :b ;
            rdfs:subClassOf :b, :c, [ owl:onProperty :p ; owl:someValuesFrom :b ] .""")
    assert (onto.classes, onto.subsumptions) == ((A, C), ((A, C),))
    assert B in onto.deprecated
    assert not (onto.labels or onto.assertions or for_embedding(onto).restrictions)
    assert onto.retired == ((B, "old", ""),)
    assert onto.edges == ((A, SUBCLASS_OF, C),)


def test_cycles_self_loops_and_punning(turtle):
    onto = turtle(":a rdfs:subClassOf :a, :b . :b rdfs:subClassOf :a ; a :c, owl:NamedIndividual .")
    assert onto.subsumptions == ((A, B), (B, A))
    assert (onto.individuals, onto.memberships, onto.entities) == ((B,), ((B, C),), (A, B, C))
    assert Hierarchy.of(onto).ancestors.nnz == 4


def test_named_conjuncts_are_told_parents_but_not_subsumptions(turtle):
    onto = turtle("""
        :a rdfs:subClassOf [ owl:intersectionOf ( :b [ owl:onProperty :p ; owl:hasValue 3 ] ) ] .
        :c owl:intersectionOf ( :a :d ) . :d owl:equivalentClass [ owl:unionOf ( :a :b ) ] .""")
    assert onto.subsumptions == ()
    assert set(told_pairs(onto)) == {(A, B), (C, A), (C, D)}
    assert onto.restrictions == ((A, Combination("and", (THING, B))),)


def test_a_mapping_to_a_foreign_class_adds_no_class(turtle):
    assert turtle(":a a owl:Class ; owl:equivalentClass ex:Q42 .").classes == (A,)


def test_other_axioms(turtle):
    onto = turtle("""
        :p a owl:ObjectProperty ; rdfs:domain :a . :mass a owl:DatatypeProperty .
        :i a :a, [ owl:onProperty :p ; owl:minQualifiedCardinality 2 ; owl:onClass :b ] ; :p :j ; :mass 3 .
        :j a owl:NamedIndividual . <urn:x:> a owl:Ontology, ex:Vocabulary .
        [] a owl:AllDisjointClasses ; owl:members ( :c :b :a ) .
        :a rdfs:subClassOf [ owl:onProperty [ owl:inverseOf :p ] ; owl:someValuesFrom :b ] .""")
    assert onto.individuals == (I, "urn:x:j")
    assert onto.restrictions == ((I, Restriction(P, "min", B, 2)),)
    assert onto.disjointness == ((A, B, C),)
    assert (onto.assertions, onto.data_assertions) == (((I, P, "urn:x:j"),), ((I, "urn:x:mass", "3"),))
    assert len(onto.property_axioms) == 1
    assert dict(onto.source.skipped)["axioms on data values, inverse properties or Self"] == 1


def test_a_disjoint_list_in_functional_syntax(write):
    onto = inme.load(write("Prefix(:=<urn:x:>) Ontology(Declaration(Class(:a)) DisjointClasses(:a :b :c))"))
    assert onto.disjointness == ((A, B, C),)


def test_skos(turtle):
    onto = turtle("""
        :s a skos:ConceptScheme ; skos:hasTopConcept :a .
        :a a skos:Concept, ex:Heading ; skos:narrower :b ; skos:narrowerTransitive :c ; skos:prefLabel "top" .
        :c skos:broader :b ; skos:broaderTransitive :b, :a ; skos:related :d .
        :d a skos:Concept ; xl:prefLabel :text . :text a xl:Label ; xl:literalForm "aside"@en .""")
    assert (onto.entities, onto.subsumptions) == ((A, B, C, D), ((B, A), (C, B)))
    assert onto.labels == {A: "top", D: "aside"}
    assert [(row[0], row[2]) for row in onto.assertions] == [(C, D)]


def test_rdfs_vocabulary(turtle):
    onto = turtle(
        'ex:BookShop a rdfs:Class ; rdfs:label "BookShop" ; rdfs:subClassOf ex:Shop . :p a rdf:Property .'
    )
    assert (onto.ids, onto.properties) == (("ex:BookShop", "ex:Shop"), (P,))
    assert label_words(onto, onto.resolve("ex:BookShop")) == ["book", "shop"]


@pytest.mark.parametrize(
    "copy", ["ex:a :up ex:b", "ex:b :down ex:a", 'ex:a :code "ex:b"', 'ex:a :name "bee"', 'ex:b :kids "a|z"']
)
def test_a_restated_subsumption_is_kept(turtle, copy):
    sound = 'ex:a rdfs:subClassOf ex:b ; :note "kept" . ex:b rdfs:label "bee" .'
    assert sum(turtle(f"{sound} {copy} .").counts.values()) == sum(turtle(sound).counts.values()) + 1


def test_several_empty_and_numeric_labels(turtle):
    onto = turtle(':a rdfs:subClassOf :b, :c ; rdfs:label "z", "y" . :b rdfs:label "" . :c rdfs:label 1984 .')
    assert [label_words(onto, iri) for iri in (A, B, C)] == [["y"], ["b"], ["1984"]]


LEMONS = (
    ':a rdfs:subClassOf :b ; rdfs:label "lemon"@en-GB, "limão"@PT, "λεμόνι"@el . :b rdfs:label "果物"@ja .'
)


def test_english_is_the_default_and_a_label_is_borrowed(turtle):
    onto = turtle(LEMONS)
    assert onto.labels == {A: "lemon", B: "果物"}
    assert set(onto.source.languages) == {"en-gb", "pt", "el", "ja"}


def test_another_language_can_be_picked(turtle):
    assert turtle(LEMONS + ' :a rdfs:label "acid" .', language="pt").labels[A] == "limão"
    with pytest.raises(inme.InmeError, match="no text in the language 'fr'. Choose from: el, en-gb"):
        turtle(LEMONS, language="fr")


def test_the_commonest_language_stands_in_for_english(turtle):
    onto = turtle("""
        :a rdfs:subClassOf :b ; rdfs:label "лимон"@ru, "citron"@fr ; :date "2020" .
        :b rdfs:label "плод"@ru .""")
    assert [label_words(onto, iri) for iri in (A, B)] == [["лимон"], ["плод"]]
