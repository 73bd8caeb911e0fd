"""Sheets with only the first eight columns, as the first release wrote them."""

import csv
import io

import pandas as pd
import pytest
import rdflib
from kgcl_schema.grammar.parser import parse_statement
from openpyxl import load_workbook

import inme
from inme.curation.sheets import VERSION_1, read_sheet, write_sheet
from inme.ontology.vocabulary import DEFINITION, EXACT_SYNONYM, OBO

ROWS = [
    ("GO:1", "=1+1", 1, "GO:2", "two", 0.9, "its definition names this parent", "yes"),
    ("GO:1", "=1+1", 2, "GO:3", "three", 0.1, "no single strong clue", ""),
    ("GO:9", 'crème "9"', 1, "GO:2", "two", 0.8, "new term; no single strong clue", "X"),
    ("http://ex.org/a#i", "i", 1, "http://ex.org/a#C", "C", 0.7, "individual; no single strong clue", "TRUE"),
]
TERMS = [{"id": "GO:9", "label": 'crème "9"', "definition": "Nine.", "synonyms": "ix|nine"}]


def table(rows=ROWS):
    return pd.DataFrame(rows, columns=VERSION_1)


@pytest.mark.parametrize("ending", ["tsv", "csv", "xlsx"])
def test_a_review_is_read_back_and_never_overwritten(tmp_path, ending):
    path = tmp_path / f"review.{ending}"
    write_sheet([(*row[:-1], "") for row in ROWS], path)
    write_sheet(ROWS, path)  # nobody has marked the first
    assert inme.export(path) == inme.export(table())
    with pytest.raises(inme.InmeError, match="holds a review"):
        write_sheet([], path)
    write_sheet([], path, force=True)
    assert read_sheet(path) == []


def test_a_spreadsheets_own_values_are_read(tmp_path):
    write_sheet(ROWS, path := tmp_path / "review.xlsx")
    book = load_workbook(path)
    assert (book.active["B2"].value, book.active["B2"].data_type) == ("=1+1", "s")
    book.active["H2"], book.active["H3"], book.active["H4"] = True, False, 1.0
    book.save(path)
    assert inme.export(path, "turtle") == inme.export(table(), "turtle")


def test_robot_labels_only_new_terms():
    _, template, *rows = csv.reader(io.StringIO(inme.export(table(), "robot", terms=TERMS)), delimiter="\t")
    cells = [{key: cell for key, cell in zip(template, row, strict=True) if key and cell} for row in rows]
    assert cells[0] == {"ID": OBO + "GO_1", "TYPE": "owl:Class", "SC %": OBO + "GO_2"}
    assert "'=1+1" in rows[0]
    assert (cells[1]["LABEL"], cells[1][f"A {EXACT_SYNONYM} SPLIT=|"]) == ('crème "9"', "ix|nine")
    assert cells[2] == {"ID": "http://ex.org/a#i", "TYPE": "owl:NamedIndividual", "TI %": "http://ex.org/a#C"}


def test_kgcl_parses_to_the_accepted_changes(caplog):
    node, definition, _, synonym, *edges = map(
        parse_statement, inme.export(table(), "kgcl", terms=TERMS).splitlines()
    )
    assert (node.about_node, node.name, definition.new_value, synonym.new_value) == (
        "GO:9",
        'crème "9"',
        "Nine.",
        "nine",
    )
    assert [(edge.subject, edge.predicate, edge.object) for edge in edges] == [
        ("GO:1", "rdfs:subClassOf", "GO:2"),
        ("GO:9", "rdfs:subClassOf", "GO:2"),
        ("ns1:i", "rdf:type", "ns1:C"),
    ]
    assert "ns1: as <http://ex.org/a#>" in caplog.text


def test_turtle_holds_the_accepted_changes():
    graph = rdflib.Graph().parse(data=inme.export(table(), "turtle", terms=TERMS), format="turtle")
    triples = {tuple(map(str, triple)) for triple in graph}
    edges = {(low, high) for low, property, high in triples if property.endswith("subClassOf")}
    assert edges == {(OBO + "GO_1", OBO + "GO_2"), (OBO + "GO_9", OBO + "GO_2")}
    assert {(OBO + "GO_9", DEFINITION, "Nine."), (OBO + "GO_9", EXACT_SYNONYM, "ix")} <= triples
    assert ("http://ex.org/a#i", str(rdflib.RDF.type), "http://ex.org/a#C") in triples
    assert list(map(str, graph.objects(None, rdflib.RDFS.label))) == ['crème "9"']


@pytest.mark.parametrize(
    ("change", "options", "fault"),
    [
        ({"accept": ""}, {}, "No row"),
        ({"accept": "ask Jo"}, {}, "line 2: 'ask Jo'"),
        ({"parent_id": "two"}, {}, "not an ID"),
        ({"parent_id": "GO:9"}, {}, "below itself"),
        ({"label": "5' end"}, {"to": "kgcl"}, "apostrophe"),
        ({"parent_id": "ex:Two"}, {"to": "turtle"}, "prefix of ex:Two is unknown"),
        ({}, {"onto": "toy"}, "no live term 'GO:2'"),
        ({"id": "toy:fruit", "label": "fruit", "parent_id": "toy:lemon"}, {"onto": "toy"}, "below itself"),
        ({}, {"terms": ["ten"]}, "not among the new terms"),
    ],
)
def test_a_doubtful_export_is_refused(change, options, fault):
    with pytest.raises(inme.InmeError, match=fault):
        inme.export(table(ROWS[2:3]).assign(**change), **options)


def test_columns_that_a_reviewer_added_keep_out_of_the_export():
    added = table().assign(
        Action="ask Jo", kind="easy", definition="see the wiki", **{"label (checked)": "ok"}
    )
    assert inme.export(added, "turtle") == inme.export(table(), "turtle")


def test_a_note_before_the_mark_does_not_change_the_kind():
    noted = table().assign(evidence=lambda rows: "checked; " + rows.evidence)
    assert inme.export(noted, "turtle") == inme.export(table(), "turtle")


def test_a_marked_duplicate_is_refused_without_the_ontology():
    evidence = "new term; already exists: 'nine' is a synonym of GO:7 'seven'; no single strong clue"
    with pytest.raises(inme.InmeError, match="already exists as GO:7"):
        inme.export(table(ROWS[2:3]).assign(evidence=evidence))


def test_an_old_sheet_is_not_replaced_unasked(tmp_path):
    """It has no checksum, so nothing shows whether an ID was typed into it."""
    table().assign(accept="").to_csv(path := tmp_path / "old.csv", index=False)
    with pytest.raises(inme.InmeError, match="holds a review"):
        write_sheet([], path)
