from collections import Counter
from dataclasses import replace
from itertools import chain

import pytest

from inme.core.errors import InmeError
from inme.embedding.geometric.knowledge_graph import Triples
from inme.embedding.walks import documents
from inme.embedding.walks.baselines import Onto2Vec, OPA2Vec, Word2Vec
from inme.embedding.walks.documents import CorpusSettings, make_corpus
from inme.embedding.walks.graph import raw_graph
from inme.embedding.walks.projection import projection
from inme.logic.normal_forms import normal_forms
from inme.ontology.toy import toy, toy_iri
from inme.ontology.value import Ontology
from inme.ontology.vocabulary import DEFINITION, EXACT_SYNONYM, LABEL, NAMESPACE, OBO, SUBCLASS_OF
from inme.reading.load import load

LEARNING, BEHAVIOR = OBO + "GO_0007611", OBO + "GO_0007610"
FRAGMENT = Ontology.of(
    subsumptions=[(LEARNING, BEHAVIOR)],
    annotations=[
        (LEARNING, LABEL, "learning or memory"),
        (LEARNING, DEFINITION, "Keeping what was learnt."),
        (BEHAVIOR, LABEL, "behavior"),
        (BEHAVIOR, EXACT_SYNONYM, "behaviour"),
        (BEHAVIOR, NAMESPACE, "biological_process"),
    ],
)
WALKS = CorpusSettings(walk_depth=2, reverse_edges=False, literal_edges=False, axioms=False)


def sentences(onto, recipe=WALKS, seed=0, **changes):
    return Counter(make_corpus(onto, replace(recipe, **changes), seed).decoded())


def test_table_1_of_the_clustering_paper():
    structure, lexical = sentences(FRAGMENT, documents="s"), sentences(FRAGMENT, documents="s+l")
    assert structure == Counter([(LEARNING, SUBCLASS_OF, BEHAVIOR), (BEHAVIOR,)])
    assert lexical - structure == Counter(
        [
            ("learning", "or", "memory", "subclassof", "behavior"),
            ("behavior",),
            ("learning", "or", "memory", "keeping", "what", "was", "learnt"),
            ("behavior", "behaviour"),
            ("behavior", "biological", "process"),
        ]
    )
    traversal = sentences(FRAGMENT, documents="s+l+tc") - lexical
    assert traversal == Counter(
        [
            (LEARNING, "subclassof", "behavior"),
            ("learning", "or", "memory", SUBCLASS_OF, "behavior"),
            ("learning", "or", "memory", "subclassof", BEHAVIOR),
            (BEHAVIOR,),
        ]
    )
    draws = [sentences(FRAGMENT, seed=seed, documents="s+l+rc") - lexical for seed in range(20)]
    assert {draw.total() for draw in draws} == {2}
    assert set(chain(*draws)) == set(traversal)


def test_limited_annotations_are_labels_and_exact_synonyms():
    words = set(chain(*sentences(FRAGMENT, annotations="limited")))
    assert {"behaviour", "memory"} <= words and words.isdisjoint({"keeping", "biological"})


@pytest.mark.parametrize("name", [NAMESPACE, "hasOBONamespace", "IAO_0000115, hasOBONamespace"])
@pytest.mark.parametrize("graph", ["raw", "projection"])
def test_a_property_left_out_is_in_neither_graph_nor_documents(graph, name):
    traces = {NAMESPACE, "biological_process", "biological"}
    assert traces <= set(chain(*sentences(FRAGMENT, CorpusSettings(graph=graph))))
    assert traces.isdisjoint(chain(*sentences(FRAGMENT, CorpusSettings(graph=graph), leave_out=name)))


def test_a_misspelt_property_is_refused():
    with pytest.raises(InmeError, match="hasOBONamespace"):
        sentences(FRAGMENT, leave_out="namespace")


def test_renamed_nodes_have_no_words():
    assert ("learning", "or", "memory", "subclassof", BEHAVIOR + "~4") in sentences(FRAGMENT, walker="wl")


def test_blocks_change_only_the_order(monkeypatch):
    recipe = CorpusSettings(walk_depth=4, walk_cap=9, walker="wl", documents="s+l+tc")
    whole = sentences(toy(), recipe)
    monkeypatch.setattr(documents, "BLOCK_TOKENS", 100)
    assert make_corpus(toy(), recipe).blocks > 10
    assert sentences(toy(), recipe) == whole


def test_no_held_out_edge_is_in_any_corpus_or_triple_set(tmp_path):
    file = tmp_path / "annotated.ttl"
    file.write_text("""
        @prefix : <http://example.org/toy/> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
        @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
        :lemon a owl:Class ; rdfs:subClassOf :citrus . :citrus a owl:Class . :fruit a owl:Class .
        :citrus rdfs:subClassOf :fruit . :slice a owl:NamedIndividual, :lemon .
        [] a owl:Axiom ; owl:annotatedSource :lemon ; owl:annotatedProperty rdfs:subClassOf ;
           owl:annotatedTarget :citrus ; rdfs:comment "checked" .
    """)
    full = load(file)
    names = [("lemon", "citrus"), ("slice", "lemon")]
    held_out = [(toy_iri(child), toy_iri(parent)) for child, parent in names]

    def views(onto):
        for graph in ("raw", "projection"):
            yield sentences(onto, CorpusSettings(graph=graph, walk_depth=6, walker="wl", documents="s+l+tc"))
        yield from (raw_graph(onto), projection(onto), (normal.classes for normal in normal_forms(onto)))
        for model in (Onto2Vec(), OPA2Vec(), Word2Vec(axioms="logical")):
            yield model.sentences(onto)
        yield ([onto.entities[i] for i in row[::2] if i < 4] for row in Triples(leaves=True).of(onto))

    def linked(view):
        rows = [set(row) for row in view]
        return [
            any(set(pair) <= row or set(words) <= row for row in rows)
            for pair, words in zip(held_out, names, strict=True)
        ]

    assert all(all(linked(view)) for view in views(full))
    assert not any(any(linked(view)) for view in views(full.without(held_out)))
