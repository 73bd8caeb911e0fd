import pytest

import inme
from inme.ontology.axioms import Combination, Restriction
from inme.ontology.class_axioms import for_embedding
from inme.ontology.hierarchy import Hierarchy, told_pairs
from inme.ontology.vocabulary import OBO, SUBCLASS_OF, THING
from inme.text.tokens import label_words

A, B, C, D, P, I = (f"urn:x:{name}" for name in "abcdpi")  # noqa: E741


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


def test_a_definition_on_a_node(turtle):
    onto = turtle("""
        :a a skos:Concept ; skos:definition [ rdfs:comment "from a comment" ] .
        :b a skos:Concept ; skos:definition :n . :n rdf:value "the value" ; rdfs:comment "checked" .""")
    assert onto.definitions == {A: "from a comment", B: "the value"}
    assert len(onto.annotations) == 2


def test_a_name_stands_in_for_a_missing_label(turtle):
    onto = turtle("""
        :a skos:broader :b ; <https://schema.org/name> "kettle" .
        :b skos:prefLabel "pot" ; <https://schema.org/name> "POT-1" .""")
    assert onto.labels == {A: "kettle", B: "pot"}


def test_a_percent_encoded_name_is_decoded(turtle):
    onto = turtle("ex:cr%C3%A8me%20fra%C3%AEche a owl:Class .")
    assert onto.label(onto.classes[0]) == "crème fraîche"
    assert onto.resolve("crème fraîche") == onto.classes[0]


def test_kinds_of_broader(turtle):
    onto = turtle("""
        :kindOf rdfs:subPropertyOf iso:broaderGeneric . :hasKind rdfs:subPropertyOf skos:narrower .
        :a iso:narrowerPartitive :b ; :hasKind :c . :d :kindOf :a . :e iso:broaderInstantial :a .
        skos:broadMatch rdfs:subPropertyOf skos:broader . :a skos:broadMatch ex:far .""")
    assert set(onto.subsumptions) == {(f"urn:x:{name}", A) for name in "bcde"}
    assert (onto.assertions, onto.source.kind) == ((), "thesaurus")


def test_a_transitive_link_is_a_parent_where_no_path_leads(turtle):
    onto = turtle(":a skos:broader :b . :c skos:broaderTransitive :b, :a . :d skos:narrowerTransitive :b .")
    assert onto.subsumptions == ((A, B), (B, D), (C, A))


def test_untyped_top_concepts(turtle):
    onto = turtle(":s a skos:ConceptScheme ; skos:hasTopConcept :a . :b skos:topConceptOf :s .")
    assert onto.classes == onto.source.top_concepts == (A, B)


def test_mappings_and_exclusions(turtle):
    onto = turtle("""
        :a a owl:Class ; skos:exactMatch ex:A ; skos:closeMatch "MESH:D1" ; ex:excluded_subClassOf :b .
        :b a owl:Class .""")
    assert [row[2] for row in onto.mappings] == [OBO + "MESH_D1", "http://example.org/A"]
    assert (A, "http://example.org/excluded_subClassOf", B) in onto.annotations
    assert onto.assertions == ()


@pytest.mark.parametrize(
    "statement",
    [
        ":a rdfs:seeAlso ex:page",
        ':a rdfs:seeAlso [ rdfs:label "a book" ]',
        ':stranger rdfs:label "text"',
        ":stranger :p :a",
        '<urn:x:> a owl:Ontology ; rdfs:comment "about me"',
        '[] a owl:Axiom ; owl:annotatedSource :a ; rdfs:comment "why"',
        ":a owl:hasKey ( :p )",
        ":a rdfs:subClassOf skos:Concept",
        ":a owl:disjointWith [ owl:onProperty :p ; owl:hasSelf true ]",
        ":a owl:equivalentClass [ owl:unionOf _:broken ] . _:broken rdf:first :a",
        ":p rdfs:subPropertyOf [ owl:inverseOf :p ]",
        ":p owl:propertyChainAxiom ( :p [ owl:inverseOf :p ] )",
        "[] a owl:AllDifferent ; owl:members ( :i :j )",
        "[] a owl:NegativePropertyAssertion ; owl:sourceIndividual :i",
        "[] a <http://www.w3.org/2003/11/swrl#Imp>",
        "[] a :a",
    ],
)
def test_what_is_not_kept_is_counted(turtle, statement):
    plain = turtle(":a a owl:Class .")
    onto = turtle(f":a a owl:Class . {statement} .")
    assert (onto, plain.source.skipped) == (plain, ())
    assert [count for _, count in onto.source.skipped] == [1]
