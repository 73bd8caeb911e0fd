"""Score `place` on the taxonomy completion and expansion sets, as docs/placement.md describes.

    python benchmarks/taxonomies.py FOLDER...                  the validation terms
    python benchmarks/taxonomies.py FOLDER... --parts test     the test terms

A folder holds seed.csv, and PART-terms.csv and PART-answers.csv for each part. A set whose answers name
children is a completion set, and is scored by positions too. Every set starts from an empty cache.
"""

import argparse
import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from scipy.stats import binomtest

import inme
from inme.boosted.candidates import retrieve
from inme.core.sparse import among
from inme.ontology.identifiers import iri_named
from inme.ontology.terms import Term
from inme.proposals.new_candidates import retrieve_for_new


def read(path):
    return pd.read_csv(path, dtype=str, keep_default_na=False)


def share(hits, count):
    """A share of terms, with its 95% Wilson interval."""
    low, high = binomtest(hits, count).proportion_ci(method="wilson")
    return f"{hits / count:.3f} ({low:.3f} to {high:.3f})"


def recall(curator, terms, answers, retriever):
    """The share of terms with a right parent among their candidates, and their mean number of candidates."""
    context, seed = curator.context, curator.ontology
    queries = context.new_queries([Term(term.label, term.definition) for term in terms.itertuples()])
    pairs = retriever(context.graph, queries).pairs
    rows = pd.Index(terms.id).get_indexer(answers.id)
    right = np.column_stack([rows, [seed.index[iri_named(parent, seed)] for parent in answers.parent]])
    found = np.unique(pairs[among(pairs, right), 0])
    return f"{share(len(found), len(terms))} of {len(pairs) / len(terms):.0f} candidates"


def hits(curator, terms, answers, insert):
    """Hit@1 and Hit@10. A term without a row is a miss."""
    start = time.process_time()
    table = curator.place(terms, top=10, separately=True, insert=insert)
    seconds, size = time.process_time() - start, 3 if insert else 2
    right = table.merge(
        answers, left_on=["id", "parent_id", "child_id"][:size], right_on=["id", "parent", "child"][:size]
    )
    ranks = right.groupby("id")["rank"].min()
    shares = (f"Hit@{k} {share(int((ranks <= k).sum()), len(terms))}" for k in (1, 10))
    confidence = table[table["rank"] == 1].confidence.mean()
    return f"{', '.join(shares)}, mean confidence of the first {confidence:.2f}, {seconds:.0f} CPU s"


def score(folder, parts, encoder):
    answers_of = {part: read(folder / f"{part}-answers.csv") for part in parts}
    is_completion = any(answers.child.any() for answers in answers_of.values())
    start = time.process_time()
    curator = inme.Curator(folder / "seed.csv", encoder=encoder)
    curator.place("a term that starts the training", insert=is_completion)
    print(f"{folder.name}: loading and training {time.process_time() - start:.0f} CPU s", flush=True)
    for part, answers in answers_of.items():
        terms = read(folder / f"{part}-terms.csv")
        print(f"  {part}, {len(terms):,} terms")
        print("    recall of the retriever of suggest:", recall(curator, terms, answers, retrieve))
        print("    recall:", recall(curator, terms, answers, retrieve_for_new))
        print("    parent:", hits(curator, terms, answers, insert=False), flush=True)
        if is_completion:
            print("    position:", hits(curator, terms, answers, insert=True), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--parts", nargs="+", choices=["valid", "test"], default=["valid"])
    parser.add_argument("--encoder")
    given = parser.parse_args()
    with TemporaryDirectory() as cache:
        os.environ["INME_CACHE"] = cache
        for folder in given.folders:
            score(folder, given.parts, given.encoder)
