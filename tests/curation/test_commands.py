from pathlib import Path

import pandas as pd
import papermill
import pytest
from click.testing import CliRunner

from inme.commands.main import main

KINDS = {
    "juice": ["apple", "pear", "plum", "fig"],
    "jam": ["apple", "pear", "plum", "lime"],
    "pie": ["apple", "fig"],
}
TERMS = [(kind, "food") for kind in KINDS] + [
    (f"{fruit} {kind}", kind) for kind in KINDS for fruit in KINDS[kind]
]
NUMBERS = {label: number for number, label in enumerate(["food", *dict(TERMS), "lime juice"], 1)}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    parents = {label: f"is_a: F:{NUMBERS[parent]}\n" for label, parent in TERMS}
    stanzas = [
        f"[Term]\nid: F:{number}\nname: {label}\n{parents.get(label, '')}"
        for label, number in NUMBERS.items()
    ]
    Path("food.obo").write_text("\n".join(["format-version: 1.2\n", *stanzas]))


def run(line):
    return CliRunner().invoke(main, line.split())


def accept_first(path):
    sheet = pd.read_csv(path, sep="\t", dtype=str)
    sheet.loc[0, "accept"] = "yes"
    sheet.to_csv(path, sep="\t", index=False)


def test_from_an_ontology_to_a_change():
    before = Path("food.obo").read_bytes()
    assert run("suggest food.obo --min-confidence 0 -o out.tsv").exit_code == 0
    assert run("suggest food.obo --min-confidence 0").stdout == Path("out.tsv").read_text()
    accept_first("out.tsv")
    expected = f"create edge F:{NUMBERS['lime juice']} rdfs:subClassOf F:{NUMBERS['juice']}\n"
    assert run("export out.tsv --to kgcl").stdout == expected

    assert "holds a review" in run("suggest food.obo -o out.tsv").stderr
    assert "is an input" in run("export out.tsv -o out.tsv --force").stderr
    assert "is an input" in run("export out.tsv --to turtle -o food.obo").stderr
    assert "is an input" in run("suggest food.obo -o food.obo --force").stderr
    assert Path("food.obo").read_bytes() == before and run("export out.tsv --to kgcl").stdout == expected


def test_from_a_list_to_a_new_term():
    Path("new.txt").write_text("cherry pie\n")
    assert run("place food.obo new.txt --top 2 -o out.tsv").exit_code == 0
    accept_first("out.tsv")
    assert "temporary" in run("export out.tsv -o new.tsv").stderr and not Path("new.tsv").exists()
    assert run("export out.tsv --ids F:100 -o new.tsv").exit_code == 0
    assert Path("new.tsv").read_text().splitlines()[2].split("\t")[1:3] == [
        f"http://purl.obolibrary.org/obo/F_{NUMBERS['pie']}",
        "cherry pie",
    ]


def test_the_notebook_takes_its_parameters_and_draws():
    parameters = {"onto": "food.obo", "term": "lime juice", "top": 1, "output": "out.csv"}
    parameters |= {"decisions": "old.csv", "force": True}
    Path("old.csv").write_text(f"id,parent_id,accept\nF:{NUMBERS['lime juice']},F:{NUMBERS['juice']},no\n")
    Path("out.csv").write_text("other work")
    notebook = papermill.execute_notebook(
        Path(__file__).parents[2] / "nbs/suggest.ipynb", None, parameters, progress_bar=False
    )
    sheet = pd.read_csv("out.csv")
    assert sheet.label.tolist() == ["lime juice"] and sheet.parent_label[0] != "juice"
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/png" in output.get("data", {}) for output in outputs) == 1
