"""Evaluate OWL2Vec* and every baseline with its defaults, and set the results beside the published ones.

    python benchmarks/models.py run [ONTO or MODEL]...    make the missing records in figures/records
    python benchmarks/models.py quick [ONTO or MODEL]...  the same with 30 trees, in figures/records/quick
    python benchmarks/models.py table                     print the records' MRR; quick ones in brackets

A run that is stopped resumes at the first missing record. Delete a record to make it again.
"""

import sys
from functools import cache
from pathlib import Path

import inme
from inme.experiment.published import published
from inme.experiment.records import read_record

RECORDS = Path(__file__).parents[1] / "figures" / "records"
DATASETS = ("helis", "foodon", "go")
BASELINES = ("opa2vec", "rdf2vec", "distmult", "transr", "onto2vec", "transe", "elem", "word2vec")
MODELS = ("owl2vec", *BASELINES, "inme+pro,word2vec", "come+pro,owl2vec")
loaded = cache(inme.load)


def record_path(onto: str, model: str, quick: bool = False) -> Path:
    return (RECORDS / "quick" if quick else RECORDS) / f"{onto}-{model}-forest-50-0.json"


def run(names: list[str], quick: bool) -> None:
    datasets, models = ([name for name in known if name in names] or known for known in (DATASETS, MODELS))
    runs = [(onto, model) for onto in datasets for model in models]
    for onto, model in sorted(runs, key=lambda run: run[1] != "owl2vec"):
        path = record_path(onto, model, quick)
        if not (path.exists() or record_path(onto, model).exists()):
            print(onto, model, flush=True)
            inme.evaluate(loaded(onto), model, dim=50, settings="trees=30" if quick else None).save(path)


def measured(onto: str, model: str) -> str:
    for quick, form in ((False, "{:.3f}"), (True, "({:.3f})")):
        if (path := record_path(onto, model, quick)).exists():
            return form.format(read_record(path)["metrics"]["paper"]["mrr"])
    return "not run"


def cells(onto: str, model: str) -> list[str]:
    figures = published(onto, model)
    return [measured(onto, model), f"{figures['mrr']:.3f}" if figures else ""]


def table() -> None:
    print("| model | GO | published | FoodOn | published | HeLiS | published |\n|---" + "|--:" * 6 + "|")
    for model in MODELS:
        row = [cell for onto in reversed(DATASETS) for cell in cells(onto, model)]
        print(f"| `{model}` | {' | '.join(row)} |")


if __name__ == "__main__":
    action, *names = sys.argv[1:] or [""]
    if action not in ("run", "quick", "table") or not set(names) <= {*DATASETS, *MODELS}:
        sys.exit(__doc__)
    table() if action == "table" else run(names, quick=action == "quick")
