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
from inme.ontology.hierarchy import told_pairs
from inme.ontology.identifiers import iri_named
from inme.text.encoder import encode

CUT_OFF = 10


def live(ontology):
    return set(ontology.classes) - set(ontology.deprecated)


def added_terms(old, new):
    """The new live classes that have a told parent among the old live ones, with those parents."""
    known, added, parents = live(old), live(new) - live(old), defaultdict(set)
    for child, parent in told_pairs(new):
        if child in added and child in new.labels and parent in known:
            parents[child].add(parent)
    return dict(sorted(parents.items()))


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
    classes = sorted(live(old))
    known = [old.label(iri) for iri in classes]
    if encoder:
        cosines = encode(encoder, labels) @ encode(encoder, known).T
    else:
        tfidf = TfidfVectorizer(token_pattern=r"[^\W_]+").fit(known)
        cosines = (tfidf.transform(labels) @ tfidf.transform(known).T).toarray()
    return [[classes[i] for i in np.argsort(-row, kind="stable")[:50]] for row in cosines]


def place(curator, new):
    old = curator.ontology
    answers = added_terms(old, new)
    terms = pd.DataFrame(
        {
            "id": [f"Q:{number}" for number in range(len(answers))],
            "label": [new.label(iri) for iri in answers],
            "definition": [new.definitions.get(iri) for iri in answers],
            "synonyms": [new.synonyms.get(iri) for iri in answers],
        }
    )
    print(f"{old.name} to {new.name}: {len(terms)} terms")
    for name, given in [("place", terms), ("place, labels only", terms[["id", "label"]])]:
        table = curator.place(given, top=CUT_OFF, separately=True)
        ranked = table.groupby("id").parent_id.agg(lambda ids: [iri_named(i, old) for i in ids])[terms.id]
        right = np.array([ids[0] in parents for ids, parents in zip(ranked, answers.values(), strict=True)])
        confidences = table[table["rank"] == 1].confidence.to_numpy()
        print(
            f"  {name}: MRR {mrr(ranked, answers.values()):.3f}, first right {right.mean():.3f}, "
            f"mean confidence {confidences.mean():.3f}, error {calibration_error(confidences, right):.3f}"
        )
    nearest, parents = nearest_labels(old, terms.label.tolist(), curator.context.encoder), defaultdict(list)
    for child, parent in told_pairs(old):
        parents[child].append(parent)
    theirs = [list(dict.fromkeys(parent for iri in near for parent in parents[iri])) for near in nearest]
    print(
        f"  nearest label: {mrr(nearest, answers.values()):.3f}, "
        f"its parent: {mrr(theirs, answers.values()):.3f}"
    )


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
