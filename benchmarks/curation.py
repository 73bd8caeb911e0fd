"""Measure `place` and `suggest` on real ontologies.

    python benchmarks/curation.py place OLD NEW         the terms that the release NEW really added
    python benchmarks/curation.py stability ONTO        the list, once its ten best rows are applied
    python benchmarks/curation.py latency ONTO          one more term on a fitted Curator

Each takes --encoder NAME.
"""

import argparse
import time
from collections import defaultdict

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer

import inme
from inme.boosted.calibration import calibration_error
from inme.experiment.new_terms import added_terms
from inme.experiment.replay import CUT_OFF
from inme.ontology.hierarchy import told_pairs
from inme.ontology.identifiers import iri_named
from inme.text.encoder import encode


def mrr(rankings, answers):
    """The mean reciprocal rank of the best true parent, with 0 beyond the cut-off."""
    return np.mean(
        [
            max((1 / rank for rank, parent in enumerate(ranking[:CUT_OFF], 1) if parent in right), default=0)
            for ranking, right in zip(rankings, answers, strict=True)
        ]
    )


def nearest_labels(old, labels, encoder):
    """The classes with the most similar labels, by TF-IDF of words or by the encoder."""
    classes = sorted(set(old.classes) - set(old.deprecated))
    known = [old.label(iri) for iri in classes]
    if encoder:
        cosines = encode(encoder, labels) @ encode(encoder, known).T
    else:
        tfidf = TfidfVectorizer(token_pattern=r"[^\W_]+").fit(known)
        cosines = (tfidf.transform(labels) @ tfidf.transform(known).T).toarray()
    return [[classes[i] for i in np.argsort(-row, kind="stable")[:50]] for row in cosines]


def place(curator, new):
    old = curator.ontology
    added = added_terms(old, new)
    answers = [{parent for parent, _ in positions} for positions in added.answers]
    terms = pd.DataFrame(
        {
            "id": [f"Q:{number}" for number in range(len(answers))],
            "label": [term.label for term in added.terms],
            "definition": [term.definition for term in added.terms],
            "synonyms": [term.synonyms for term in added.terms],
        }
    )
    print(f"{old.name} to {new.name}: {len(terms)} terms")
    for name, given in [("place", terms), ("place, labels only", terms[["id", "label"]])]:
        table = curator.place(given, top=CUT_OFF, separately=True)
        ranked = table.groupby("id").parent_id.agg(lambda ids: [iri_named(i, old) for i in ids])[terms.id]
        right = np.array([ids[0] in parents for ids, parents in zip(ranked, answers, strict=True)])
        confidences = table[table["rank"] == 1].confidence.to_numpy()
        print(
            f"  {name}: MRR {mrr(ranked, answers):.3f}, first right {right.mean():.3f}, "
            f"mean confidence {confidences.mean():.3f}, error {calibration_error(confidences, right):.3f}"
        )
    nearest, parents = nearest_labels(old, terms.label.tolist(), curator.context.encoder), defaultdict(list)
    for child, parent in told_pairs(old):
        parents[child].append(parent)
    theirs = [list(dict.fromkeys(parent for iri in near for parent in parents[iri])) for near in nearest]
    print(f"  nearest label: {mrr(nearest, answers):.3f}, its parent: {mrr(theirs, answers):.3f}")


def stability(curator):
    ontology = curator.ontology

    def edges(table):
        return [
            (iri_named(row.id, ontology), iri_named(row.parent_id, ontology)) for row in table.itertuples()
        ]

    before = edges(curator.suggest(min_confidence=0.2))
    after = edges(
        inme.suggest(ontology.adding(before[:10]), min_confidence=0.2, encoder=curator.context.encoder)
    )
    print(f"{ontology.name}: {len(set(before[10:50]) & set(after[:40]))} of the next 40 are in the first 40")


def latency(curator):
    ontology = curator.ontology
    chosen = np.random.default_rng(0).choice(sorted(child for child, _ in ontology.subsumptions), 31)
    calls = {
        "suggest": lambda iri: curator.suggest(terms=[iri]),
        "place": lambda iri: curator.place(
            {"label": f"new {ontology.label(iri)}", "definition": ontology.definitions.get(iri)}
        ),
    }
    for name, call in calls.items():
        times = []
        for iri in chosen.tolist():
            start = time.perf_counter()
            call(iri)
            times.append(time.perf_counter() - start)
        print(
            f"{name}: first call {times[0]:.1f} s, "
            f"then median {np.median(times[1:]) * 1000:.0f} ms, worst {max(times[1:]) * 1000:.0f} ms"
        )


if __name__ == "__main__":
    measures = {measure.__name__: measure for measure in (place, stability, latency)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("ontologies", nargs="+")
    parser.add_argument("--encoder")
    given = parser.parse_args()
    first, *later = map(inme.load, given.ontologies)
    measures[given.measure](inme.Curator(first, encoder=given.encoder), *later)
