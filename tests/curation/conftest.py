from pathlib import Path

import pytest

import inme
from inme.boosted import training
from inme.ontology.axioms import Edge
from inme.ontology.identifiers import iri_named, temporary_id
from inme.ontology.terms import Term
from inme.ontology.vocabulary import SUBCLASS_OF
from inme.proposals.proposal import Evidence, Proposal


@pytest.fixture(autouse=True)
def few_rounds(monkeypatch):
    """Ontologies this small grow no trees, so more practice would only take time."""
    monkeypatch.setattr(training, "MOST_MASKINGS", 4)


SHED = """
@prefix : <http://example.org/shed#> . @prefix s: <http://purl.obolibrary.org/obo/SHED_> .
@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix oio: <http://www.geneontology.org/formats/oboInOwl#> .
<http://example.org/shed> a owl:Ontology .
:part_of a owl:ObjectProperty ; rdfs:label "part of" .
s:1 a owl:Class ; rdfs:label "tool" ; owl:disjointWith s:6 .
s:2 a owl:Class ; rdfs:label "saw" ; rdfs:subClassOf s:1 ; rdfs:comment "A tool with teeth." .
s:3 a owl:Class ; rdfs:label "hand saw" ; rdfs:subClassOf s:2 ; oio:hasExactSynonym "panel saw" .
s:4 a owl:Class ; rdfs:label "hacksaw" ; rdfs:subClassOf s:1 ; oio:hasRelatedSynonym "metal cutter" .
s:5 a owl:Class ; rdfs:label "mallet" ; rdfs:subClassOf s:2 .
[] a owl:Axiom ; owl:annotatedSource s:5 ; owl:annotatedProperty rdfs:subClassOf ; owl:annotatedTarget s:2 ;
    rdfs:comment "doubtful" .
s:6 a owl:Class ; rdfs:label "material" .
s:7 a owl:Class ; rdfs:label "blade" ;
    rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :part_of ; owl:someValuesFrom s:5 ] .
s:8 a owl:Class ; rdfs:label "saw part" ;
    owl:equivalentClass [ a owl:Restriction ; owl:onProperty :part_of ; owl:someValuesFrom s:2 ] .
s:9 a owl:Class ; rdfs:label "adze" ; owl:deprecated true .
s:10 a owl:Class ; rdfs:label "handle" .
s:11 a owl:Class ; rdfs:label "hammer" ; rdfs:subClassOf s:1 .
:rusty a owl:NamedIndividual, s:1 ; rdfs:label "Rusty" .
"""


@pytest.fixture
def shed(tmp_path, monkeypatch):
    """A small OWL ontology, as a file in the working folder."""
    monkeypatch.chdir(tmp_path)
    Path("shed.ttl").write_text(SHED)
    return inme.load("shed.ttl")


@pytest.fixture
def propose():
    """Makes a proposal from labels. A `Term`, as the subject or the parent, is a new term."""

    def proposal(ontology, subject, parent, relation=SUBCLASS_OF, action="add", **evidence):
        def iri(name):
            return (
                iri_named(temporary_id(name.label), ontology)
                if isinstance(name, Term)
                else ontology.resolve(name)
            )

        facts = tuple(Evidence(kind, "some words", (iri(name),)) for kind, name in evidence.items())
        term = subject if isinstance(subject, Term) else None
        return Proposal(action, Edge(iri(subject), relation, iri(parent)), 0.75, facts, term=term)

    return proposal
