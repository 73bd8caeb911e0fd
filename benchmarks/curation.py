"""Measure `place` and `suggest` on real ontologies.

    python benchmarks/curation.py place OLD NEW         the terms that the release NEW really added
    python benchmarks/curation.py future OLD NEW        how many of OLD's 100 best suggestions hold in NEW
    python benchmarks/curation.py calibration ONTO      confidence against a tenth of the edges, held out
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
from inme.ontology.hierarchy import Hierarchy, told_pairs
from inme.ontology.identifiers import expand, iri_named, portable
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


def future(curator, new):
    table, hierarchy = curator.suggest(min_confidence=0).head(100), Hierarchy.of(new)

    def fate(suggestion):
        child, parent = (new.index.get(expand(name, {})) for name in (suggestion.id, suggestion.parent_id))
        if child is None or parent is None:
            return "gone"
        return (
            "parent"
            if hierarchy.parents[child, parent]
            else "ancestor"
            if hierarchy.ancestors[child, parent]
            else "no"
        )

    table["later"] = [fate(suggestion) for suggestion in table.itertuples()]
    print(table[["later", "confidence", "label", "parent_label"]].to_csv(sep="\t", index=False))
    print(curator.ontology.name, table.later.value_counts().to_dict())


def calibration(curator):
    whole = curator.ontology
    edges = whole.subsumptions
    hidden = [edges[i] for i in np.random.default_rng(1).permutation(len(edges))[: len(edges) // 10]]
    table = inme.suggest(whole.without(hidden), top=1, min_confidence=0, encoder=curator.encoder)
    answers = {(portable(child), portable(parent)) for child, parent in hidden}
    right = np.array([pair in answers for pair in zip(table.id, table.parent_id, strict=True)])
    confidences, complete = table.confidence.to_numpy(), ~table.id.isin({child for child, _ in answers})
    print(f"{whole.name}: {len(table):,} classes, {complete.mean():.0%} of them complete")
    for least in (0, 0.1, 0.5):
        kept = confidences >= least
        print(
            f"  from {least}: {kept.sum():,} rows, mean confidence {confidences[kept].mean():.3f}, "
            f"right {right[kept].mean():.3f}, error {calibration_error(confidences[kept], right[kept]):.3f}"
        )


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
    measures = {measure.__name__: measure for measure in (place, future, calibration, latency)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("ontologies", nargs="+")
    parser.add_argument("--encoder")
    given = parser.parse_args()
    first, *later = map(inme.load, given.ontologies)
    measures[given.measure](inme.Curator(first, encoder=given.encoder), *later)
