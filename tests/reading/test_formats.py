"""One ontology in every format, whole, re-saved and damaged."""

import gzip
import io
import json
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import pyhornedowl
import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st

import inme
from inme.ontology.axioms import Combination, Restriction
from inme.ontology.hierarchy import told_pairs
from inme.ontology.value import Source
from inme.ontology.vocabulary import OBO
from inme.reading.formats import READERS, format_of
from inme.reading.mapping import ontology_of

FOLDER = Path(__file__).parent / "fruit"
FRUIT, LEMON, JUICE, LEMON_JUICE, QUINCE = (f"{OBO}FRU_000{number}" for number in range(1, 6))
MADE_FROM = OBO + "RO_0001000"
WRITTEN = {
    "OBO": "obo",
    "Turtle": "ttl",
    "OWL functional": "ofn",
    "Manchester": "omn",
    "OBO Graphs JSON": "json",
}
CONVERTED = {"RDF/XML": "xml", "N-Triples": "nt", "JSON-LD": "json-ld"}
FORMATS = [*WRITTEN, *CONVERTED, "OWL/XML"]


def graph():
    return rdflib.Graph().parse(FOLDER / "fruit.ttl")


@cache
def text_in(format):
    if format in WRITTEN:
        return (FOLDER / f"fruit.{WRITTEN[format]}").read_text(encoding="utf-8")
    if format in CONVERTED:
        return graph().serialize(format=CONVERTED[format])
    return pyhornedowl.open_ontology_from_string(text_in("RDF/XML"), "rdf").save_to_string("owx")


def without_bookkeeping(ontology):
    """OBO alone repeats each ID as text, and gives its relations an xref."""
    kept = tuple(row for row in ontology.annotations if not row[1].endswith(("#id", "DbXref")))
    return replace(ontology, annotations=kept)


@pytest.fixture
def expected():
    return inme.load(FOLDER / "fruit.ttl")


def test_the_reference_is_right(expected):
    assert expected.classes == (FRUIT, LEMON, JUICE, LEMON_JUICE)
    assert expected.deprecated == (QUINCE,)
    assert expected.subsumptions == ((LEMON, FRUIT),)
    assert expected.restrictions == ((JUICE, Restriction(MADE_FROM, "some", FRUIT)), (QUINCE, FRUIT))
    assert expected.retired == ((QUINCE, "obsolete quince", ""),)
    definition = Combination("and", (JUICE, Restriction(MADE_FROM, "some", LEMON)))
    assert expected.equivalences == ((LEMON_JUICE, definition),)
    assert (LEMON_JUICE, JUICE) in told_pairs(expected)
    assert expected.labels[LEMON] == 'crème "lemon" & <lime>'
    assert (expected.definitions[LEMON], expected.synonyms[LEMON]) == ("A sour fruit.", ["citron"])
    assert expected.ids[0] == "FRU:0001"
    assert expected.resolve("FRU:0002") == expected.resolve(LEMON) == LEMON


SAVINGS = {
    "plain": str.encode,
    "gzip": lambda text: gzip.compress(text.encode()),
    "bom and crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows": lambda text: text.replace('encoding="utf-8"', 'encoding="cp1252"').encode("cp1252"),
    "blank lines around": lambda text: f"\n\n{text}\n\n".encode(),
    "no last newline": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("format", FORMATS)
def test_every_format_gives_the_same_value(format, saving, write, expected):
    ontology = inme.load(write(SAVINGS[saving](text_in(format)), "fruit.owl"))
    assert ontology.source.format == format
    assert without_bookkeeping(ontology) == expected


def test_a_graph_and_an_ontology_are_accepted(expected):
    assert inme.load(graph()) == expected
    assert inme.load(expected) is expected


@pytest.mark.parametrize("format", FORMATS)
def test_nothing_of_a_held_out_edge_remains(format, write):
    rest = inme.load(write(text_in(format))).without([(LEMON, FRUIT)])
    about_lemon = [row for row in rest.annotations + rest.assertions + rest.subsumptions if row[0] == LEMON]
    assert about_lemon
    assert not any(re.search("FRU.0001|a book|^fruit$", row[-1]) for row in about_lemon)


@pytest.mark.parametrize("format", ["RDF/XML", "OWL/XML", "OWL functional", "JSON-LD", "OBO Graphs JSON"])
def test_a_format_with_an_end_mark_is_never_read_when_cut(format, write):
    lines = text_in(format).rstrip().split("\n")
    for cut in range(len(lines) // 2, len(lines), 3):
        with pytest.raises(inme.InmeError, match=r"file.owl.*line \d+: the file is truncated"):
            inme.load(write("\n".join(lines[:cut]) + "\n"))


@pytest.mark.parametrize(
    ("format", "sound", "broken", "line"),
    [
        ("Turtle", ":FRU_0003 a", ":FRU_0003 a a", 12),
        ("OWL functional", "SubClassOf(:FRU_0005", "SubClassOff(:FRU_0005", 16),
        ("OWL functional", "SubClassOf(:FRU_0005", "SubClassOf(no:FRU_0005", 16),
        ("Manchester", "Class: FRU_0004", "Clas: FRU_0004", 13),
        ("OBO", "name: juice", "is_a juice", 17),
        ("OBO", "id: FRU:0003", "", 15),
        ("OBO Graphs JSON", '"lbl": "juice"', "lbl: 1", 6),
    ],
)
def test_a_syntax_error_names_the_file_and_the_line(format, sound, broken, line, write):
    with pytest.raises(inme.InmeError, match=f"file.owl as {format}: line {line}: "):
        inme.load(write(text_in(format).replace(sound, broken)))


@pytest.mark.parametrize("format", FORMATS)
@given(st.integers(0, 10**6), st.integers(0, 30), st.text('"\\<>&(){}[]:,!#\n a1', max_size=3))
def test_damage_gives_an_ontology_or_a_short_error(format, place, length, junk):
    text = text_in(format)
    start = place % len(text)
    text = text[:start] + junk + text[start + length :]
    try:
        assert ontology_of(READERS[format_of(text)](text), "damaged", Source()).classes
    except inme.InmeError as error:
        assert len(str(error)) < 400


@pytest.mark.parametrize("format", ["OBO", "RDF/XML"])
def test_an_open_file(format, write):
    text = text_in(format).replace('encoding="utf-8"', 'encoding="ISO-8859-1"')
    expected = inme.load(path := write(text_in(format)))
    with path.open("rb") as file:
        assert inme.load(file) == inme.load(io.StringIO(text)) == expected
    assert inme.load(io.BytesIO(gzip.compress(path.read_bytes()))) == expected
    with pytest.raises(inme.InmeError, match="closed file"):
        inme.load(file)


def test_what_obo_graphs_says_of_properties_and_partial_definitions(write):
    graph = {
        "nodes": [{"id": "X:1", "type": "CLASS"}],
        "logicalDefinitionAxioms": [{"definedClassId": "X:1", "genusIds": ["X:2"], "restrictions": [None]}],
        "propertyChainAxioms": [{"predicateId": "R:1", "chainPredicateIds": ["R:2", "R:1"]}],
    }
    onto = inme.load(write(json.dumps({"graphs": [graph]})))
    assert (onto.equivalences, list(told_pairs(onto))) == ((), [(OBO + "X_1", OBO + "X_2")])
    assert onto.chains == (((OBO + "R_2", OBO + "R_1"), OBO + "R_1"),)
