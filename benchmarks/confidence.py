"""Fit the weights of `inme.proposals.confidence` to the model-labelled verdicts in judged.tsv.

    python benchmarks/confidence.py FOLDER

FOLDER holds the ontologies that the column `file` names. It prints the weights, and for each ontology how
well a fit to the others parts its right rows from its wrong ones. A debatable row counts as not right.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

import inme
from inme.boosted.candidates import Queries
from inme.core.sparse import among
from inme.ontology.identifiers import iri_named
from inme.proposals.confidence import clues
from inme.proposals.context import Context
from inme.proposals.parents import parent_predictor


def judged_clues(path, rows):
    """The clues of the judged rows that are still candidates, with their verdicts."""
    context = Context(inme.load(path))
    ontology, graph = context.ontology, context.graph
    pairs = rows[["id", "parent_id"]].map(lambda name: ontology.index[iri_named(name, ontology)]).to_numpy()
    asked, places = np.unique(pairs[:, 0], return_inverse=True)
    listed = np.column_stack([places, pairs[:, 1]])
    found = context.rules.admissible(graph, Queries.of(graph, asked))
    table = pd.DataFrame(clues(*parent_predictor(context).score(found)))
    verdicts = dict(zip(map(tuple, listed), rows.verdict, strict=True))
    is_judged = among(found.pairs, listed)
    return table[is_judged].assign(verdict=[verdicts[tuple(pair)] for pair in found.pairs[is_judged]])


def fit(table):
    return LogisticRegression(fit_intercept=False).fit(
        table.drop(columns="verdict"), table.verdict == "right"
    )


if __name__ == "__main__":
    judged = pd.read_csv(Path(__file__).with_name("judged.tsv"), sep="\t")
    tables = {file: judged_clues(Path(sys.argv[1], file), rows) for file, rows in judged.groupby("file")}
    for file, table in tables.items():
        others = fit(pd.concat(other for name, other in tables.items() if name != file))
        clear = table[table.verdict != "debatable"]
        auc = roc_auc_score(clear.verdict == "right", others.decision_function(clear.drop(columns="verdict")))
        print(f"{file}: {len(table)} rows, AUC {auc:.2f}")
    model = fit(pd.concat(tables.values()))
    for name, weight in zip(model.feature_names_in_, model.coef_[0], strict=True):
        print(f'    "{name}": {weight:.2f},')
