"""The committed tables, the README and the records agree, and the whole pipeline runs in miniature."""

import csv
import json
import shutil
from pathlib import Path

import papermill
import pytest

from inme import InmeError
from inme.experiment.published import published
from inme.paper.captions import exhibits
from inme.paper.claims_page import claims_page
from inme.paper.gallery import write_gallery
from inme.paper.results import Results
from inme.paper.tables import Cell, Table

ROOT = Path(__file__).parents[1]
FIGURES = ROOT / "figures"
RESULTS = Results.of(FIGURES / "records")


def cells_of(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


def test_the_committed_tables_are_what_the_records_give(tmp_path, monkeypatch):
    monkeypatch.setattr("matplotlib.figure.Figure.savefig", lambda figure, path, **_: path.touch())
    write_gallery(RESULTS, tmp_path)
    assert {path.name for path in FIGURES.glob("*.*")} == {path.name for path in tmp_path.iterdir()}
    for path in [*tmp_path.glob("*.csv"), *tmp_path.glob("*.md")]:
        assert path.read_bytes() == (FIGURES / path.name).read_bytes(), path.name


def test_every_cell_names_its_records():
    files = {record["file"] for record in RESULTS.records.values()}
    cells = [cell for path in FIGURES.glob("*.csv") for cell in cells_of(path)]
    assert len(cells) > 1000
    assert all(cell["records"] and set(cell["records"].split()) <= files for cell in cells)


def test_a_changed_record_changes_its_table_and_its_claim(tmp_path):
    shutil.copytree(FIGURES / "records", tmp_path, dirs_exist_ok=True)
    record = RESULTS["go-inme"]
    (tmp_path / record["file"]).write_text(
        json.dumps(record).replace(str(record["metrics"]["paper"]["mrr"]), "0.001")
    )
    changed = Results.of(tmp_path)
    assert "| InME | 0.001 (0.183)" in exhibits(changed)[1].make(changed).markdown()
    assert "InME beats OWL2Vec\\* on GO | not tested as published | 0.001" in claims_page(changed)

    shutil.copy(tmp_path / record["file"], tmp_path / "go-inme-00000000.json")
    with pytest.raises(InmeError, match="two records of go-inme"):
        Results.of(tmp_path)


def test_the_figures_in_the_readme_are_those_of_the_records():
    def measured(job):
        metrics = [RESULTS[f"{onto}-{job}"]["metrics"] for onto in RESULTS.datasets]
        return [f"{each[protocol]['mrr']:.3f}" for protocol in ("filtered", "paper") for each in metrics]

    theirs = [f"{published(onto, 'inme')['mrr']:.3f}" for onto in RESULTS.datasets]
    readme = " ".join((ROOT / "README.md").read_text().split())
    for cells in [
        ["InME with the forest, as published | | |", *theirs],
        ["InME with the forest, run here", *measured("inme")],
        ["OWL2Vec\\* with the forest, run here", *measured("owl2vec")],
        ["our boosted ranker", *measured("boosted-0")],
    ]:
        assert f"| {' | '.join(cells)} |" in readme
    uncoded, coded = (
        RESULTS[f"foodon-{job}"]["metrics"]["paper"]["mrr"]
        for job in ("boosted-without-codes-0", "boosted-0")
    )
    assert f"has {uncoded:.3f} in place of {coded:.3f}" in readme
    ours, theirs = (RESULTS[name]["scores"]["ancestor_f1"] for name in ("many-lineage", "many-paper"))
    assert f"F1 of {ours:.2f}, against {theirs:.2f}" in readme


def test_the_whole_pipeline_in_miniature(tmp_path):
    pytest.importorskip("pykeen")
    for name, parameters in [
        ("paper", {"records": "records"}),
        ("figures", {"records": "records", "folder": "out"}),
    ]:
        papermill.execute_notebook(
            ROOT / "nbs" / f"{name}.ipynb", None, parameters, progress_bar=False, cwd=tmp_path
        )
    assert {path.name for path in (tmp_path / "out").iterdir()} == {path.name for path in FIGURES.glob("*.*")}
    cells = cells_of(tmp_path / "out" / "inme-table-2.csv")
    assert len(cells) == 11 * 4 and not any(cell["published"] for cell in cells)


def test_a_label_stays_text_in_markdown():
    table = Table([Cell("a|b", "", "<img>", "*x*\n[y](z)", [])])
    assert table.markdown().splitlines()[::2] == ["|  | \\<img> |", "| a\\|b | \\*x\\* \\[y](z) |"]
