"""Writing a sheet, reading it back, and remembering what was decided in it."""

import shutil
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook
from openpyxl.comments import Comment

import inme
from inme.curation.decisions import rejected, without_rejected
from inme.curation.reviews import read_review
from inme.curation.sheets import COLUMNS, VERSION_1, check_output, sheet_table, write_sheet
from inme.ontology.axioms import Edge
from inme.ontology.terms import Term
from inme.ontology.toy import toy, toy_iri
from inme.ontology.vocabulary import OBO, SUBCLASS_OF, TYPE
from inme.proposals.proposal import Proposal

PART_OF = "http://example.org/shed#part_of"
JIGSAW, SCROLL_SAW = Term("jigsaw", "It cuts curves; thinly.", ("sabre saw", "säge")), Term("scroll saw")


@pytest.fixture
def proposals(shed, propose):
    return [
        propose(shed, "hacksaw", "saw"),
        propose(shed, JIGSAW, "saw"),
        propose(shed, SCROLL_SAW, JIGSAW),
        propose(shed, "Rusty", "saw", TYPE),
        propose(shed, "handle", "hammer", PART_OF),
        propose(shed, "mallet", "saw", action="remove", better="hammer"),
        propose(shed, "blade", "saw part", action="merge"),
    ]


@pytest.fixture
def table(shed, proposals):
    return sheet_table(proposals, shed)


def write(table, path):
    write_sheet(table.itertuples(index=False), path)
    return Path(path)


def kgcl(sheet, **options):
    return inme.export(sheet, "kgcl", ids="SHED:100", **options)


def test_each_kind_of_proposal_has_its_columns(table):
    assert tuple(table.columns) == COLUMNS and COLUMNS[:8] == VERSION_1
    assert table.action.tolist() == ["add"] * 5 + ["remove", "merge"]
    assert table.kind.tolist()[:4] == ["class", "new class", "new class", "individual"]
    assert table.relation.tolist()[2:5] == ["rdfs:subClassOf", "rdf:type", PART_OF]
    assert (table.definition[1], table.parent_definition[1]) == (JIGSAW.definition, "A tool with teeth.")
    assert (table.parent_label[2], table.better_parent_label[5]) == ("jigsaw", "hammer")


def test_a_workbook_is_ready_for_review(table):
    sheet = load_workbook(write(table, "review.xlsx")).active
    assert sheet["A2"].hyperlink.target == OBO + "SHED_4" and sheet["D3"].hyperlink.target == OBO + "SHED_2"
    assert sheet["A3"].hyperlink is None
    assert (
        sheet.freeze_panes == "A2"
        and sheet.auto_filter.ref.startswith("A1:")
        and sheet["G3"].alignment.wrap_text
    )
    [choices] = sheet.data_validations.dataValidation
    assert (str(choices.sqref), choices.formula1, sheet["H1"].value) == ("H2:H8", '"yes,no,maybe"', "accept")


def test_the_evidence_is_only_for_people(table):
    accepted = table.assign(accept="yes")
    assert kgcl(accepted.assign(evidence="new term; individual")) == kgcl(accepted.drop(columns="evidence"))
    assert kgcl(accepted.assign(evidence="new term", ontology="")[:1]).count("\n") == 1


@pytest.mark.parametrize(
    ("options", "title"),
    [
        ({"sep": ";", "decimal": ",", "encoding": "cp1252", "lineterminator": "\r\n"}, ""),
        ({"sep": "\t", "encoding": "utf-16"}, ""),
        ({"encoding": "utf-8-sig"}, "Review of May,,\n\n"),
    ],
)
def test_a_sheet_as_spreadsheets_save_it(table, options, title):
    accepted, options = table.assign(accept="yes"), dict(options)
    encoding = options.pop("encoding")
    saved = accepted.assign(accept="TRUE", action=table.action.str.upper()).rename(columns=str.title)
    text = saved.reindex([0, 99, *range(1, 7)]).iloc[:, ::-1].to_csv(index=False, **options)
    Path("saved.csv").write_bytes((title + text).encode(encoding))
    assert kgcl("saved.csv") == kgcl(accepted)


@pytest.mark.parametrize(
    ("edit", "fault"),
    [
        (lambda rows: rows.drop(columns="action"), "lost its column action"),
        (lambda rows: rows.assign(action="delete"), "'delete' under action"),
        (lambda rows: rows[["id", "label", "parent_id", "accept"]], "nothing says whether SHED:4 is"),
        (lambda rows: rows.assign(ontology=["a.obo"] + ["b.obo"] * 6), "both a.obo and b.obo"),
    ],
)
def test_a_sheet_that_could_be_misread_is_refused(table, edit, fault):
    with pytest.raises(inme.InmeError, match=fault):
        kgcl(edit(table.assign(accept="yes")))


@pytest.mark.parametrize("name", ["review.tsv", "review.csv"])
@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text.replace("NEW:", "SHED:", 1),
        lambda text: text.replace("curves", "bends"),
        lambda text: "".join(text.splitlines(True)[:-1]),
        lambda text: "Jo's review\n" + text,
    ],
)
def test_an_edited_text_sheet_is_kept(table, name, edit):
    write(table, name)
    path = write(table, name)
    path.write_text(edited := edit(path.read_text("utf-8")), "utf-8")
    with pytest.raises(inme.InmeError, match="holds a review"):
        write(table, name)
    assert path.read_text("utf-8") == edited


@pytest.mark.parametrize(
    "edit",
    [
        lambda book: book.active.cell(2, 4, "SHED:3"),
        lambda book: setattr(book.active["B2"], "comment", Comment("Ask Jo", "me")),
        lambda book: book.create_sheet("notes"),
    ],
)
def test_an_edited_workbook_is_kept(table, edit):
    check_output(write(table.assign(confidence=1.0), "review.xlsx"))
    edit(book := load_workbook("review.xlsx"))
    book.save("review.xlsx")
    with pytest.raises(inme.InmeError, match="holds a review"):
        check_output("review.xlsx")


@pytest.mark.parametrize("name", ["review.tsv", "review.xlsx", None])
def test_a_sheet_remembers_its_ontology(shed, propose, name):
    table = sheet_table([propose(shed, "saw", "material")], shed).assign(accept="yes")
    with pytest.raises(inme.InmeError, match="unsatisfiable"):
        inme.export(write(table, name) if name else table)


def test_an_ontology_that_has_moved_is_found_beside_the_sheet(shed, propose, caplog):
    Path("moved").mkdir()
    sheet = write(sheet_table([propose(shed, "saw", "material")], shed).assign(accept="yes"), "moved/r.tsv")
    shutil.move("shed.ttl", "moved")
    with pytest.raises(inme.InmeError, match="unsatisfiable"):
        inme.export(sheet)
    Path("moved/shed.ttl").unlink()
    assert "SHED_6" in inme.export(sheet) and "shed.ttl, is not here" in caplog.text


def test_an_ontology_that_was_changed_in_memory_is_not_taken_for_its_file(shed, propose):
    gap = propose(shed, "hand saw", "saw")
    table = sheet_table([gap], shed.without([gap.edge])).assign(accept="yes")
    assert kgcl(table) == "create edge SHED:3 rdfs:subClassOf SHED:2\n"


def test_a_sheet_never_makes_us_fetch_an_address(table, monkeypatch):
    monkeypatch.setattr("inme.curation.origin.load", lambda onto: pytest.fail(f"loaded {onto}"))
    assert kgcl(table[:1].assign(accept="yes", ontology="https://example.org/other.obo"))


def test_only_a_real_no_is_remembered(shed, proposals, table):
    marked = table.assign(accept=["", "?", "maybe", "yes", "-", "no", "FALSE"])
    assert without_rejected(proposals, rejected(write(marked, "r.xlsx"), shed)) == proposals[:5]
    assert without_rejected(proposals, rejected([table.assign(accept="no")], shed)) == []


def test_a_rejection_is_of_one_action_and_relation(shed, propose, table):
    others = [propose(shed, "handle", "hammer"), propose(shed, "hacksaw", "saw", action="merge")]
    mirrored = propose(shed, "saw part", "blade", action="merge")
    assert without_rejected([*others, mirrored], rejected(table.assign(accept="no"), shed)) == others


def test_three_columns_are_enough_for_decisions(shed, proposals):
    Path("no.tsv").write_text(
        "id\tparent_id\taccept\nSHED:4\tSHED:2\tno\nhttp://example.org/shed#rusty\tSHED:2\tno\n"
    )
    assert rejected("no.tsv", shed) == {("add", proposals[0].edge), ("add", proposals[3].edge)}


def test_a_rejected_new_term_is_known_again_under_another_id(shed, proposals, table):
    typed = table[1:2].assign(id="SHED:77", accept="no")
    assert ("add", proposals[1].edge) in rejected(typed, shed)
    numbered = proposals[1]._replace(edge=proposals[1].edge._replace(subject=OBO + "SHED_78"))
    assert without_rejected([numbered], rejected(table.assign(accept="no"), shed)) == []
    added = pd.DataFrame([{"id": "NEW:1", "label": "hacksaw", "parent_id": "SHED:2", "accept": "no"}])
    assert ("add", proposals[0].edge) in rejected(added, shed)


@pytest.mark.parametrize("ending", ["tsv", "csv", "xlsx"])
@given(st.text("a7 .,;|'\"\\=-#\t\nß中", min_size=1, max_size=8).filter(str.strip))
def test_any_text_comes_back_and_leaves_the_sheet_unedited(tmp_path_factory, ending, text):
    proposal = Proposal("add", Edge("NEW:1", SUBCLASS_OF, toy_iri("fruit")), 1.0, term=Term(text, text))
    path = write(sheet_table([proposal], toy()), tmp_path_factory.mktemp("sheet") / f"review.{ending}")
    check_output(path)
    [row] = read_review(path)[1]
    assert row["label"] == row["definition"] == " ".join(text.split())
