import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

import inme
from inme.core.tables import one_line
from inme.ontology.terms import Term
from inme.reading.new_terms import new_terms


@pytest.mark.parametrize(
    ("name", "text", "labels"),
    [
        ("t.txt", "2,3-diol\r\n\r\nname\r\n", ["2,3-diol", "name"]),
        ("t.txt", "label\nlime\n", ["lime"]),
        ("t.csv", '"2,3-diol"\nlime,\n', ["2,3-diol", "lime"]),
        ("t.csv", "My terms;\n\nLabel;Notes\nlime;x\nlime;x\n", ["lime"]),
        ("t.tsv", "\ufeffID\tName\nX:1\tNA\n", ["NA"]),
    ],
)
def test_term_lists_as_people_save_them(tmp_path, name, text, labels):
    (tmp_path / name).write_bytes(text.encode())
    assert [term.label for term in new_terms(tmp_path / name).values()] == labels


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("lime,sour\n", "no column is headed label"),
        ("id,label\nX:1,\n", "line 2 has no label"),
        ("id,label\nX:1,lime\nX:1,pear\n", "line 3 repeats 'X:1'"),
        ("label\n", "no term"),
        ("PK\x03\x04 cut off", "as a workbook"),
    ],
)
def test_bad_term_lists_are_refused(tmp_path, text, fault):
    (tmp_path / "t.csv").write_text(text)
    with pytest.raises(inme.InmeError, match=fault):
        new_terms(tmp_path / "t.csv")


def test_terms_are_found_on_any_sheet_of_a_workbook(tmp_path):
    book = Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    for row in [["label", "synonyms", "id"], ["lime", "key lime\nlimón; acid lime", "X:1"]]:
        sheet.append(row)
    book.save(tmp_path / "t.xlsx")
    assert new_terms(tmp_path / "t.xlsx") == {"X:1": Term("lime", "", ("key lime", "limón", "acid lime"))}


@given(st.text(min_size=1).map(one_line).filter(bool))
def test_a_label_from_python_stays_as_it_is(label):
    assert [term.label for term in new_terms([label]).values()] == [label]
