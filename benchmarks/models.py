"""Evaluate OWL2Vec* and every baseline with its defaults, and set the results beside the published ones.

    python benchmarks/models.py run [ONTO or MODEL]...    make the missing records in figures/records
    python benchmarks/models.py table                     print the records' MRR as Markdown

A run that is stopped resumes at the first missing record. Delete a record to make it again.
"""

import json
import subprocess
import sys
from pathlib import Path

from inme.experiment.published import published
from inme.experiment.records import read_record, write_record

RECORDS = Path(__file__).parents[1] / "figures" / "records"
DATASETS = ("helis", "foodon", "go")
BASELINES = ("opa2vec", "rdf2vec", "distmult", "transr", "onto2vec", "transe", "elem", "word2vec")
MODELS = ("owl2vec", *BASELINES, "inme+pro,word2vec", "come+pro,owl2vec")


def record_path(onto: str, model: str) -> Path:
    return RECORDS / f"{onto}-{model}-forest-50-0.json"


def run(names: list[str]) -> None:
    datasets, models = ([name for name in known if name in names] or known for known in (DATASETS, MODELS))
    runs = [(onto, model) for onto in datasets for model in models]
    for onto, model in sorted(runs, key=lambda run: run[1] != "owl2vec"):
        if not record_path(onto, model).exists():
            command = ["inme", "eval", onto, "--model", model, "--dim", "50", "--json"]
            write_record(json.loads(subprocess.check_output(command)), record_path(onto, model))


def cells(onto: str, model: str) -> list[str]:
    path, figures = record_path(onto, model), published(onto, model)
    ours = f"{read_record(path)['metrics']['paper']['mrr']:.3f}" if path.exists() else "not run"
    return [ours, f"{figures['mrr']:.3f}" if figures else ""]


def table() -> None:
    print("| model | GO | published | FoodOn | published | HeLiS | published |\n|---" + "|--:" * 6 + "|")
    for model in MODELS:
        row = [cell for onto in reversed(DATASETS) for cell in cells(onto, model)]
        print(f"| `{model}` | {' | '.join(row)} |")


if __name__ == "__main__":
    action, *names = sys.argv[1:] or [""]
    if action not in ("run", "table") or not set(names) <= {*DATASETS, *MODELS}:
        sys.exit(__doc__)
    run(names) if action == "run" else table()
