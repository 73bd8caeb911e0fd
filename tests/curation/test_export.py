"""An export, applied by another program, makes exactly the accepted changes."""

import csv
import io
import shutil
import subprocess
from pathlib import Path

import pandas as pd
import pytest
import rdflib
from rdflib import DCTERMS, RDF, SKOS, Literal, URIRef

import inme
from inme.curation.sheets import sheet_table
from inme.ontology.axioms import Edge
from inme.ontology.terms import Term
from inme.ontology.vocabulary import OBO, OBO_IN_OWL, SUBCLASS_OF, TYPE

PART_OF, ORCID = "http://example.org/shed#part_of", "https://orcid.org/0000-0002-1825-0097"
JIGSAW = Term(
    "jigsaw", 'It cuts "curves" \\ bends.', ("sabre saw",), sources=("PMID:1",), contributors=(ORCID,)
)


@pytest.fixture
def accept(shed, propose):
    """An accepted sheet. Each row is the arguments of `propose`, perhaps with a dict of its options."""

    def sheet(*rows, ontology=shed):
        options = [row[-1] if isinstance(row[-1], dict) else {} for row in rows]
        proposals = [
            propose(ontology, *row[: len(row) - bool(own)], **own)
            for row, own in zip(rows, options, strict=True)
        ]
        return sheet_table(proposals, ontology).assign(accept="yes")

    return sheet


REMOVE, MERGE = {"action": "remove"}, {"action": "merge"}
ADDITIONS = [
    (Term("scroll saw"), JIGSAW),
    (JIGSAW, "saw"),
    ("hacksaw", "saw"),
    ("Rusty", "saw", TYPE),
    ("handle", "hammer", PART_OF),
]


def edge(subject, target, relation=SUBCLASS_OF):
    return Edge(f"{OBO}SHED_{subject}", relation, f"{OBO}SHED_{target}")


ADDED = {
    *(edge(100, 101), edge(101, 2), edge(4, 2), edge(10, 11, PART_OF)),
    Edge("http://example.org/shed#rusty", TYPE, OBO + "SHED_2"),
}


def applied(text, to, onto="shed.ttl"):
    if to == "robot":
        Path("template.tsv").write_text(text)
        command = f"robot template -i {onto} -t template.tsv --merge-before -o new.ttl"
        subprocess.run(command.split(), check=True)
        return rdflib.Graph().parse("new.ttl")
    graph = rdflib.Graph().parse(onto)
    graph.update(text) if to == "sparql" else graph.parse(data=text)
    return graph


NEEDS_ROBOT = pytest.mark.skipif(not shutil.which("robot"), reason="ROBOT is not on the PATH")


@pytest.mark.parametrize("to", ["turtle", "sparql", pytest.param("robot", marks=NEEDS_ROBOT)])
def test_additions_of_every_kind(shed, accept, to):
    graph = applied(inme.export(accept(*ADDITIONS), to, ids="SHED:100"), to)
    after, jigsaw = inme.load(graph), OBO + "SHED_101"
    assert set(after.edges) == set(shed.edges) | ADDED
    assert (after.label(jigsaw), after.definitions[jigsaw], tuple(after.synonyms[jigsaw])) == JIGSAW[:3]
    assert (URIRef(jigsaw), DCTERMS.contributor, URIRef(ORCID)) in graph
    assert list(graph.objects(None, URIRef(OBO_IN_OWL + "hasDbXref"))) == [Literal("PMID:1")]


def test_a_template_needs_no_prefix(accept):
    text = inme.export(accept(*ADDITIONS), ids="SHED:100")
    _, instructions, *rows = csv.reader(io.StringIO(text), delimiter="\t")
    cells = [{key: cell for key, cell in zip(instructions, row, strict=True) if key and cell} for row in rows]
    assert cells[4] == {"ID": OBO + "SHED_10", "TYPE": "owl:Class", "SC %": f"('part of' some {OBO}SHED_11)"}
    assert cells[1][f"A {OBO}IAO_0000115"] == JIGSAW.definition.replace("\\", "\\\\")
    assert instructions[instructions.index(f"A {OBO}IAO_0000115") + 1] == ">A oboInOwl:hasDbXref SPLIT=|"


def test_a_removal_takes_the_notes_on_its_edge_along_and_moves_the_term(shed, accept):
    sheet = accept(("mallet", "saw", REMOVE | {"better": "hammer"}), ("blade", "mallet", PART_OF, REMOVE))
    graph = applied(inme.export(sheet, "sparql"), "sparql")
    assert set(inme.load(graph).edges) == set(shed.edges) - {edge(5, 2), edge(7, 5, PART_OF)} | {edge(5, 11)}
    assert Literal("doubtful") not in set(graph.objects())
    assert (
        inme.export(sheet[:1].assign(better_parent_id=""), "kgcl")
        == "delete edge SHED:5 rdfs:subClassOf SHED:2\n"
    )


def test_kgcl_says_all_three_actions(accept):
    from kgcl_schema.grammar.parser import parse_statement

    sheet = accept(("mallet", "saw", REMOVE | {"better": "tool"}), ("hacksaw", "hand saw", MERGE))
    removal, addition, merge = map(parse_statement, inme.export(sheet, "kgcl").splitlines())
    assert [type(change).__name__ for change in (removal, addition)] == ["RemoveUnder", "PlaceUnder"]
    assert (removal.object, addition.object) == ("SHED:2", "SHED:1")
    assert (merge.about_node, merge.has_direct_replacement) == ("SHED:4", "SHED:3")


@pytest.mark.parametrize(("to", "action"), [("robot", REMOVE), ("turtle", REMOVE), ("sparql", MERGE)])
def test_a_row_that_a_format_cannot_say_is_never_dropped_unasked(accept, to, action):
    sheet = accept(("hacksaw", "hand saw"), ("mallet", "saw", action))
    with pytest.raises(inme.InmeError, match="line 3.*--to kgcl"):
        inme.export(sheet, to)
    assert inme.export(sheet, to, only="add") == inme.export(sheet[:1], to)


def test_the_removal_of_a_redundant_edge_is_offered(accept, caplog):
    sheet = accept(("hacksaw", JIGSAW), (JIGSAW, "saw")).assign(definition="", synonyms="")
    assert "delete" not in inme.export(sheet, "kgcl", ids="SHED:100")
    assert "--remove-redundant" in caplog.text and "'hacksaw' under 'tool'" in caplog.text
    commands = inme.export(sheet, "kgcl", ids="SHED:100", remove_redundant=True).splitlines()
    assert [line for line in commands if "delete" in line] == ["delete edge SHED:4 rdfs:subClassOf SHED:1"]
    with pytest.raises(inme.InmeError, match="cannot remove redundant"):
        inme.export(sheet, "robot", ids="SHED:100", remove_redundant=True)


@pytest.mark.parametrize(
    "needless",
    [
        ("hacksaw", "saw"),
        ("mallet", "tool"),
        ("blade", "saw part"),
        ("saw", "tool"),
        ("saw", "handle", REMOVE),
    ],
)
def test_what_holds_already_or_through_other_rows_is_left_out(accept, caplog, needless):
    commands = inme.export(accept(needless, ("hacksaw", "hand saw")), "kgcl")
    assert commands == "create edge SHED:4 rdfs:subClassOf SHED:3\n" and "line 2" in caplog.text


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        ([("hacksaw", "saw"), ("mallet", "material")], "line 3: 'mallet' under 'material'.*unsatisfiable"),
        ([("handle", "saw"), ("handle", "material")], "line 3: with the accepted rows above.*unsatisfiable"),
        ([("hacksaw", "hammer"), ("hammer", "hacksaw")], "line 3.*equivalent"),
        ([("saw part", "blade")], "'saw part'.*equivalent"),
        ([("hand saw", "tool", MERGE)], "'saw'.*equivalent"),
        ([("saw", "material", MERGE)], "unsatisfiable"),
        ([("hacksaw", "hand saw", MERGE), ("handle", "hacksaw")], "'hacksaw' is merged away"),
        ([("mallet", "saw", REMOVE), ("mallet", "saw")], "Choose one"),
        ([("mallet", "tool")], "nothing to export"),
        ([(Term("Hand-Saw"), "tool")], "already exists as SHED:3"),
        ([(Term("panel saw"), "tool")], "already exists as SHED:3"),
        ([(Term("awl"), "tool"), (Term("Awl"), "saw")], "already exists as SHED:100"),
        ([("hacksaw", "Rusty")], "is an individual"),
    ],
)
def test_rows_that_would_harm_the_ontology_are_refused(accept, rows, fault):
    with pytest.raises(inme.InmeError, match=fault):
        inme.export(accept(*rows), "kgcl", ids="SHED:100")


def test_a_reversed_edge_is_turned_round_only_with_its_removal(accept):
    sheet = accept(("saw", "mallet"), ("mallet", "saw", REMOVE))
    assert inme.export(sheet, "kgcl").count("edge") == 2
    with pytest.raises(inme.InmeError, match="equivalent"):
        inme.export(sheet, only="add")


def test_a_shared_name_need_not_be_a_duplicate(accept):
    assert "'metal cutter'" in inme.export(accept((Term("metal cutter"), "tool")), "kgcl", ids="SHED:100")
    assert "'saw'" in inme.export(
        accept((Term("saw"), "material")), "kgcl", ids="SHED:100", allow_duplicates=True
    )


@pytest.mark.parametrize(
    ("cells", "options", "fault"),
    [
        ({}, {}, "temporary ID.*--ids"),
        ({}, {"to": "turtle", "output": "new.ttl"}, "temporary ID"),
        ({}, {"ids": "SHED:9"}, "next free ID for --ids is SHED:12"),
        ({}, {"ids": "SHED"}, "prefix and the first number"),
        ({"id": "SHED:5"}, {}, "SHED:5 is already 'mallet'"),
        ({"id": "SHED:9"}, {}, "already an obsolete term"),
        ({"id": "SHED:99", "kind": "class"}, {}, "no live term 'SHED:99'"),
        ({"id": "SHED:99", "parent_id": "SHED:9"}, {}, "SHED:9 under parent_id is obsolete"),
        ({"id": "SHED:99", "parent_label": "hammer"}, {}, "write its ID under parent_id"),
        ({"id": "SHED:99", "relation": "RO:1"}, {}, "no relation RO:1"),
        ({"id": "SHED:99", "label": "=1+1"}, {}, "formula.*turtle"),
        ({"id": "SHED:99", "synonyms": "@home"}, {}, "formula.*turtle"),
        ({"id": "SHED:99"}, {"to": "table"}, "not read from a table"),
    ],
)
def test_a_doubtful_new_term_is_refused_with_the_way_out(accept, cells, options, fault):
    with pytest.raises(inme.InmeError, match=fault):
        inme.export(accept((JIGSAW, "saw")).assign(**cells), **options)


def test_a_temporary_id_is_let_into_a_preview_only(accept, caplog):
    sheet = accept((JIGSAW, "saw"))
    assert "NEW_" in inme.export(sheet, "turtle") and "preview" in caplog.text
    sheet.to_csv("review.csv", index=False)
    with pytest.raises(inme.InmeError, match="temporary ID"):
        inme.export("review.csv", "turtle")


def test_a_new_parent_must_be_accepted_too_and_may_get_its_id_in_one_row(accept):
    sheet = accept((Term("awl"), "tool"), (Term("bradawl"), Term("awl")), (Term("awl"), "handle"))
    with pytest.raises(inme.InmeError, match="line 3.*no accepted row adds it"):
        inme.export(sheet.assign(accept=["no", "yes", ""]), ids="SHED:100")
    sheet.loc[0, "id"] = "SHED:050"
    edges = [line.split()[2::2] for line in inme.export(sheet, "kgcl", ids="SHED:049").splitlines()[2:]]
    assert edges == [["SHED:050", "SHED:1"], ["SHED:049", "SHED:050"], ["SHED:050", "SHED:10"]]


def test_a_corrected_parent_loses_the_old_label_and_confidence(accept):
    sheet = accept(("hacksaw", "saw"))
    assert inme.export(sheet).endswith("\tsaw\t0.75\n")
    assert inme.export(sheet.assign(parent_id="SHED:3")).endswith("\thand saw\t\n")


def test_a_thesaurus_gets_skos_in_its_language(accept):
    Path("tools.ttl").write_text(
        """@prefix : <http://example.org/t/> .
        @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
        :1 a skos:Concept ; skos:prefLabel "tool"@en, "Werkzeug"@de ; skos:narrower :2, :3 .
        :2 a skos:Concept ; skos:prefLabel "saw"@en, "Säge"@de ; skos:broader :1 .
        :3 a skos:Concept ; skos:prefLabel "wood"@en, "Holz"@de ; skos:broader :1 .""",
        "utf-8",
    )
    new, thesaurus = Term("Stichsäge", "Für Kurven.", ("Pendelsäge",)), inme.load("tools.ttl", language="de")
    sheet, t = (
        accept((new, "Säge"), ("Holz", "Werkzeug", REMOVE), ontology=thesaurus),
        rdflib.Namespace("http://example.org/t/"),
    )
    added = {
        (t["4"], RDF.type, SKOS.Concept),
        (t["4"], SKOS.broader, t["2"]),
        (t["4"], SKOS.prefLabel, Literal("Stichsäge", "de")),
        (t["4"], SKOS.definition, Literal("Für Kurven.", "de")),
        (t["4"], SKOS.altLabel, Literal("Pendelsäge", "de")),
    }
    assert set(rdflib.Graph().parse(data=inme.export(sheet[:1], ids=t + "4"))) == added
    after = applied(inme.export(sheet, "sparql", ids=t + "4"), "sparql", "tools.ttl")
    gone = {(t["3"], SKOS.broader, t["1"]), (t["1"], SKOS.narrower, t["3"])}
    assert set(after) == set(rdflib.Graph().parse("tools.ttl")) - gone | added
    assert "skos:broader" in inme.export(sheet[:1].assign(ontology=""), ids=t + "4")


@pytest.mark.parametrize("prefix", ["", "T", "MY:t", "SHOP:"])
def test_a_table_gets_more_of_its_own_rows(accept, prefix):
    text = f"Code;Name;Parent\n{prefix}1;tool;\n{prefix}2;saw;{prefix}1\n{prefix}3;hacksaw;\n"
    Path("tools.csv").write_text(text)
    sheet = accept(("hacksaw", "saw"), (Term("awl"), "tool"), ontology=inme.load("tools.csv"))
    rows = f"Code;Name;Parent\n{prefix}3;hacksaw;{prefix}2\n{prefix}4;awl;{prefix}1\n"
    assert inme.export(sheet, ids=prefix + "4") == rows


def test_a_table_without_ids_needs_none_for_a_new_term(accept):
    Path("tools.csv").write_text("Level 1,Level 2,Level 3\ntool,hand saw,\ntool,hammer,\n")
    sheet = accept((Term("fret saw"), "hand saw"), ontology=inme.load("tools.csv"))
    assert inme.export(sheet).splitlines()[1:] == ["tool,hand saw,fret saw"]


def test_a_new_id_is_announced_only_if_it_is_written(accept, caplog):
    caplog.set_level("INFO", "inme")
    Path("tools.csv").write_text("Level 1,Level 2\ntool,saw\n")
    inme.export(accept((Term("awl"), "tool"), ontology=inme.load("tools.csv")), ids="T:1")
    assert "'awl' is" not in caplog.text
    inme.export(accept((Term("awl"), "tool")), ids="SHED:100")
    assert "'awl' is SHED:100." in caplog.text


def test_ids_that_were_read_as_numbers_name_no_other_term(accept):
    Path("tools.csv").write_text("id,label,parent\n1,tool,\n1.1,saw,1\n1.10,drill,1\n2,auger,\n")
    ontology = inme.load("tools.csv")
    for row in [("auger", "drill"), ("drill", "auger")]:
        accept(row, ontology=ontology).to_csv("review.csv", index=False)
        with pytest.raises(inme.InmeError, match="'saw'.* not 'drill'"):
            inme.export(pd.read_csv("review.csv"))
    assert "2,auger,1\n" in inme.export(
        accept(("auger", "tool"), ontology=ontology).astype({"parent_id": float})
    )


def test_only_some_actions_never_leaves_a_new_term_loose(accept, shed):
    sheet = accept((JIGSAW, "saw"), ("hacksaw", "tool", REMOVE))
    sheet.loc[1, "better_parent_id"] = sheet.id[0]
    with pytest.raises(inme.InmeError, match="no exported row gives the new term 'jigsaw' a parent"):
        inme.export(sheet, "kgcl", onto=shed, only="remove", ids="SHED:100")
    with pytest.raises(inme.InmeError, match="no exported row gives"):
        inme.export(accept((JIGSAW, "hammer", PART_OF)), "kgcl", onto=shed, ids="SHED:100")


def test_ids_are_not_taken_from_an_open_row(accept, shed):
    sheet = accept((JIGSAW, "saw"), (Term("scroll saw"), "saw"), (Term("bow saw"), "saw"))
    sheet.loc[2, ["id", "accept"]] = "SHED:101", ""
    assert "SHED:101" not in inme.export(sheet, "kgcl", onto=shed, ids="SHED:100")


def test_the_sources_in_a_template_annotate_the_definition_although_an_earlier_term_has_none(accept):
    sheet = accept((Term("fretsaw", "It cuts frets.", ("fret saw",)), "saw"), (JIGSAW, "saw"))
    instructions = inme.export(sheet, ids="SHED:100").splitlines()[1].split("\t")
    assert instructions[instructions.index(">A oboInOwl:hasDbXref SPLIT=|") - 1] == f"A {OBO}IAO_0000115"


def test_an_address_that_is_no_iri_is_exported_as_text(accept):
    address = "https://example.org/100%"
    text = inme.export(accept((Term("fretsaw", sources=(address,)), "saw")), "turtle", ids="SHED:100")
    assert (None, DCTERMS.source, Literal(address)) in rdflib.Graph().parse(data=text)


@pytest.mark.parametrize(("relation", "label"), [(SUBCLASS_OF, "part of"), (PART_OF, "is a")])
def test_a_relation_whose_label_alone_was_changed_is_not_exported(accept, relation, label):
    sheet = accept(("handle", "hammer", relation)).assign(relation_label=label)
    with pytest.raises(inme.InmeError, match="different relations"):
        inme.export(sheet, "turtle")
    is_restriction = "someValuesFrom" in inme.export(sheet.assign(relation=""), "turtle")
    assert is_restriction == (label == "part of")
