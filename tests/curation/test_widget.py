"""The review widget: what it saves, from Python and from a real browser."""

import io
import zipfile
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import inme
from inme import InmeError
from inme.core.tables import one_line
from inme.curation.picture import picture
from inme.curation.reviews import read_review
from inme.curation.sheet_file import SheetFile
from inme.curation.sheets import sheet_table
from inme.curation.widget_script import SCRIPT, STYLE
from inme.ontology.terms import Term

MARKUP = '<img src=x onerror="window.ran=1"> & <b>saw</b>'


@pytest.fixture
def table(shed, propose):
    new = Term(MARKUP, "<script>window.ran=1</script>")
    proposals = [
        propose(shed, "hacksaw", "saw"),
        propose(shed, "handle", "material"),
        propose(shed, new, "hammer"),
        propose(shed, "mallet", "saw", action="remove", better="tool"),
        propose(shed, Term("coping saw"), new),
        propose(shed, "hammer", "mallet", action="merge"),
    ]
    return sheet_table(proposals, shed)


def column(path, name="accept"):
    return [row[name] for row in read_review(path)[1]]


@pytest.mark.parametrize("name", ["r.tsv", "r.csv", "r.xlsx"])
def test_each_decision_is_saved_at_once_and_the_review_resumes(table, name):
    widget = inme.review(table, name)
    widget.accept()
    assert column(name) == ["yes", "", "", "", "", ""]
    widget.leave_open()
    widget.correct("SAW")
    for again in inme.review(name), inme.review(table, name):
        assert again.view["row"]["number"] == 3
    corrected = read_review(name)[1][2]
    assert [corrected[f"parent_{part}"] for part in ("id", "label", "definition")] == [
        "SHED:2",
        "saw",
        "A tool with teeth.",
    ]
    for _ in range(3):
        widget.reject()
    assert column(name) == ["yes", "maybe", "yes", "no", "no", "no"] and widget.view["row"]["number"] == 1
    assert "SHED_2" in widget.export(ids="SHED:100")
    for _ in range(6):
        widget.undo()
    assert [row.cells for row in read_review(name)[1]] == [row.cells for row in read_review(table)[1]]


def test_a_review_of_other_rows_and_an_input_are_kept(table):
    inme.review(table, "r.tsv").accept()
    with pytest.raises(InmeError, match=r"review\('r.tsv'\)"):
        inme.review(table[1:], "r.tsv")
    assert column("r.tsv")[0] == "yes"
    assert inme.review(table, "r.tsv", force=True).counts["open"] == 6
    Path("tools.csv").write_text("id,label,parent\nT1,tool,\nT2,saw,T1\n")
    with pytest.raises(InmeError, match="is an input"):
        inme.review(table, "tools.csv", onto="tools.csv", force=True)
    with pytest.raises(InmeError, match="Name one"):
        inme.review(table)


def test_a_table_keeps_its_own_columns(table):
    inme.review(table.assign(note="mine")[["note", "id", "parent_id", "accept"]], "r.csv").accept()
    assert pd.read_csv("r.csv").iloc[0].tolist() == ["mine", "SHED:4", "SHED:2", "yes"]


def test_edits_between_two_decisions_are_kept(table):
    widget = inme.review(table, "r.tsv")
    table.assign(accept=["", "no", "", "", "", "ask"])[::-1].to_csv("r.tsv", sep="\t", index=False)
    widget.accept()
    assert column("r.tsv") == ["ask", "", "", "", "no", "yes"]
    assert widget.view["row"]["label"] == "coping saw"
    table.assign(parent_id="SHED:1").to_csv("r.tsv", sep="\t", index=False)
    with pytest.raises(InmeError, match="has been changed"):
        widget.accept()
    assert not any(column("r.tsv"))


def test_a_text_file_stays_as_it_was_saved(shed):
    before = (
        'Révision\r\nID;Parent ID;note;Accept\r\nSHED:4;SHED:2;"two\r\nlines; =1"\r\n"SHED:5";SHED:1;;x\r\n'
    )
    Path("r.csv").write_bytes(before.encode("cp1252"))
    inme.review("r.csv", onto=shed).accept()
    assert Path("r.csv").read_bytes() == before.replace('=1"', '=1";yes').encode("utf-8-sig")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=15)
@given(st.text(), st.sampled_from(["r.csv", "r.xlsx"]))
def test_what_is_remembered_is_what_is_in_the_file(table, text, name):
    inme.review(table[:2], name, force=True)
    sheet = SheetFile(name)
    sheet.change(sheet.rows[1], {"parent_label": "=" + text, "accept": "yes"})
    assert sheet.rows == read_review(name)[1] and sheet.rows[1]["parent_label"] == one_line("=" + text)


def test_a_workbook_changes_only_in_the_cells_of_the_decision(table):
    inme.review(table, "r.xlsx")
    book = openpyxl.load_workbook("r.xlsx")
    book.create_sheet("Notes", 0)["A1"] = '=COUNTIF(Sheet!H:H,"yes")'
    book["Sheet"]["AZ2"], book["Sheet"]["AZ1"], book["Sheet"]["H3"] = "mine", "note", "=A1"
    book["Sheet"]["H2"].comment = openpyxl.comments.Comment("ask", "editor")
    book["Sheet"]["H2"].font = openpyxl.styles.Font(bold=True)
    book.save("r.xlsx")
    with zipfile.ZipFile("r.xlsx", "a") as archive:
        archive.writestr("customXml/item1.xml", "<unknown/>")
        before = {name: archive.read(name) for name in archive.namelist()}
    widget = inme.review("r.xlsx")
    widget.correct("SHED:3")
    with pytest.raises(InmeError, match="H3 holds a formula"):
        widget.accept()
    with zipfile.ZipFile("r.xlsx") as archive:
        assert [name for name in before if archive.read(name) != before[name]] == ["xl/worksheets/sheet2.xml"]
    sheet = openpyxl.load_workbook("r.xlsx")["Sheet"]
    assert [sheet[cell].value for cell in ("D2", "H2", "AZ2", "H3")] == ["SHED:3", "yes", "mine", "=A1"]
    assert sheet["H2"].comment.text == "ask" and sheet["H2"].font.bold
    assert sheet["A2"].hyperlink and not sheet["D2"].hyperlink


def test_a_worksheet_may_have_a_prefix_and_no_addresses(shed):
    def row(*texts):
        cells = (f'<x:c t="inlineStr"><x:is><x:t>{text}</x:t></x:is></x:c>' for text in texts)
        return f"<x:row>{''.join(cells)}</x:row>"

    rows = "<x:row/>" + row("id", "parent_id", "note", "accept") + row("GO:2", "GO:1")
    namespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    worksheet = f'<x:worksheet xmlns:x="{namespace}"><x:sheetData>{rows}</x:sheetData></x:worksheet>'
    openpyxl.Workbook().save(empty := io.BytesIO())
    with zipfile.ZipFile(empty) as old, zipfile.ZipFile("r.xlsx", "w") as new:
        for name in old.namelist():
            new.writestr(name, worksheet if name.endswith("sheet1.xml") else old.read(name))
    inme.review("r.xlsx").accept()
    assert list(openpyxl.load_workbook("r.xlsx").active.values)[2] == ("GO:2", "GO:1", None, "yes")


def test_corrections(table):
    widget = inme.review(table, "r.tsv")
    for wrong in "hacksaw", "SHED:4", "SHED:9", "sa", "SHED:404", "":
        with pytest.raises(InmeError, match="one other live term"):
            widget.correct(wrong)
    widget.correct("coping saw")
    assert column("r.tsv", "parent_id")[0] == table.id[4]
    widget.undo()
    for better, commands in ("hammer", 2), ("no better parent", 1):
        widget.go(3)
        widget.correct(better)
        assert len(widget.export("kgcl").splitlines()) == commands
    assert column("r.tsv", "parent_id")[3] == "SHED:2"


def test_a_position_is_accepted_with_or_without_its_child(shed, propose):
    position = propose(shed, Term("cutter"), "tool")._replace(child=shed.resolve("saw"))
    widget = inme.review(sheet_table([position], shed), "r.xlsx")
    assert [card["label"] for card in widget.view["row"]["cards"]] == ["cutter", "tool", "saw"]
    widget.accept()
    assert "edge SHED:2 " in widget.export("kgcl", ids="SHED:100")
    widget.correct("no child")
    assert "edge SHED:2 " not in widget.export("kgcl", ids="SHED:100")


def test_each_end_of_a_mapping_is_shown_in_its_own_ontology(shed):
    Path("shop.csv").write_text("id,label,parent\nP1,goods,\nP2,saws,P1\n")
    rows = "".join(f"SHED:{n},P1,skos:exactMatch,shed.ttl -> shop.csv,\n" for n in (2, 3))
    Path("r.csv").write_text("id,parent_id,relation,ontology,accept\n" + rows)
    widget = inme.review("r.csv")
    below = [[child["label"] for child in card["children"]] for card in widget.view["row"]["cards"]]
    assert below == [["hand saw", "mallet"], ["saws"]]
    widget.correct("saws")
    widget.correct("skos:broadMatch")
    widget._handle_custom_msg({"command": "export", "values": [{}]}, [])
    mappings = pd.read_csv("r-export.sssom.tsv", sep="\t", comment="#")
    assert mappings[["predicate_id", "object_label"]].to_numpy().tolist() == [
        ["skos:exactMatch", "saws"],
        ["skos:broadMatch", "goods"],
    ]


def test_without_its_ontology_a_sheet_shows_its_own_text(table):
    inme.review(table, "r.tsv")
    Path("shed.ttl").unlink()
    widget = inme.review("r.tsv")
    assert "not found" in widget.view["message"]
    assert widget.view["row"]["cards"][1]["definition"] == "A tool with teeth."
    widget.correct("SHED:3")
    assert column("r.tsv", "parent_id")[0] == "SHED:3"
    assert inme.review(table[:0], "empty.tsv").view["row"] is None


def test_the_picture_takes_a_new_parent_and_plain_ids(table, shed, propose):
    def labels(ontology, row):
        return {text.get_text() for text in picture(inme.Curator(ontology), row).axes[0].texts} - {""}

    new = sheet_table([propose(shed, Term("awl"), "tool"), propose(shed, Term("bradawl"), Term("awl"))], shed)
    assert labels(shed, new.iloc[1]) == {"awl", "bradawl"}
    Path("t.csv").write_text("id,label,parent\n1,tool,\n2,saw,1\nMY:c3,fret saw,1\n")
    tools = inme.load("t.csv")
    row = sheet_table([propose(tools, "fret saw", "saw")], tools).iloc[0]
    assert labels(tools, row) == {"tool", "saw", "fret saw"}


# Stands in for Jupyter, which passes the messages between the script and the widget.
CONNECT = """async ([script, state]) => {
  const module = await import(URL.createObjectURL(new Blob([script], {type: "text/javascript"})));
  const listeners = {};
  const model = {
    get: name => state[name],
    on: (event, listener) => listeners[event] = listener,
    async send(message) {
      const changed = await toPython(message);
      Object.assign(state, changed);
      for (const name in changed) listeners["change:" + name]();
    },
  };
  module.default.render({model, el: document.body});
}"""


@pytest.mark.parametrize("width", [1100, 390])
def test_a_whole_review_in_the_browser(browser, table, width):
    from playwright.sync_api import expect

    widget, errors = inme.review(table, "r.xlsx"), []

    def to_python(message):
        before = widget.get_state(["view", "found"])
        widget._handle_custom_msg(message, [])
        return {
            name: value for name, value in widget.get_state(list(before)).items() if value != before[name]
        }

    page = browser.new_page(viewport={"width": width, "height": 800})
    page.on("pageerror", errors.append)
    page.expose_function("toPython", to_python)
    page.add_style_tag(content=STYLE)
    page.evaluate(CONNECT, [SCRIPT, widget.get_state(["view", "found"])])
    claim = page.locator(".claim")

    expect(page.locator(".card.parent_id")).to_contain_text("A tool with teeth.")
    expect(page.locator(".card.parent_id .tree")).to_have_text("tool ›sawhacksawhand sawmallet")
    page.get_by_role("button", name="Accept").evaluate("button => { button.click(); button.click() }")
    expect(claim).to_contain_text("handle is a material")
    page.keyboard.press("n")
    expect(claim).to_contain_text(MARKUP)
    assert column("r.xlsx") == ["yes", "no", "", "", "", ""]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.keyboard.press("c")
    page.keyboard.type("panel")  # a synonym, with the key that rejects
    expect(page.locator(".options button")).to_contain_text(["hand saw"])
    page.keyboard.press("Enter")
    expect(page.locator(".note")).to_have_text("A yes removes this edge, and puts “mallet” under “tool”.")
    page.keyboard.press("y")
    expect(page.locator(".card.parent_id")).to_contain_text("Parent (new)")
    page.keyboard.press("u")
    expect(claim).to_contain_text("mallet is a saw")

    page.get_by_text("Export the accepted rows").click()
    page.get_by_role("button", name="Export").click()
    expect(page.locator(".report")).to_contain_text("line 4: NEW:")
    expect(claim).to_contain_text("hand saw ✓ yes")
    page.get_by_label("First ID").fill("SHED:100")
    page.keyboard.press("Enter")
    expect(page.locator(".report")).to_contain_text("Exported 2 of 6 rows")
    assert Path("r-export.tsv").read_text() == inme.export("r.xlsx", ids="SHED:100")
    page.keyboard.press("n")
    expect(claim).to_contain_text("mallet is a saw")
    page.get_by_role("button", name="Export").click()
    expect(page.locator(".report")).to_contain_text("Exported 1 of 6 rows")
    assert not errors and not page.evaluate("window.ran") and not page.locator("img, script").count()


def test_a_table_with_the_missing_values_of_pandas_can_be_reviewed(table):
    inme.review(table.assign(accept=pd.NA), "r.tsv").accept()
    assert column("r.tsv") == ["yes", "", "", "", "", ""]
