"""Time the ranking of a whole test set beside a `predict_proba` loop, on all cores.

    python benchmarks/forest_ranking.py go

The loop is timed on a sample of the test edges, without sorting its scores, and scaled to all of them.
"""

import sys
import time

import numpy as np
from joblib import cpu_count

import inme
from inme.experiment.runs import Run
from inme.ontology.hierarchy import Hierarchy, numbered
from inme.ranking.metrics import rank_pairs
from inme.ranking.rectangles import score_rows
from inme.ranking.task import Scores, Task
from inme.reading.benchmarks import split_of

SAMPLE = 20


def main(onto):
    run, split = Run.of(), split_of(inme.load(onto))
    vectors, ontology = run.vectors(split).matrix, split.training
    forest = run.ranker.fit(Task(ontology, numbered(ontology, split.train), lambda: vectors), vectors)
    pairs, classes = numbered(ontology, split.test), np.arange(len(ontology.classes))
    candidates, sample = vectors[classes], vectors[pairs[:SAMPLE, 0]]

    start = time.perf_counter()
    plain = [
        forest.predict_proba(np.hstack([np.tile(child, (len(classes), 1)), candidates])) for child in sample
    ]
    loop_seconds = (time.perf_counter() - start) / len(sample) * len(pairs)
    difference = np.abs(inme.pair_scores(forest, sample, candidates) - np.array(plain)[:, :, 1]).max()

    start = time.perf_counter()
    children = np.unique(pairs[:, 0])
    rows = score_rows(forest, vectors[children], candidates)
    scored = ((int(children[position]), Scores(classes, row)) for position, row in rows)
    rank_pairs(scored, pairs, Hierarchy.of(split.ontology), len(classes))
    seconds = time.perf_counter() - start

    print(f"{onto}: {len(pairs):,} edges x {len(classes):,} classes on {cpu_count()} threads")
    print(f"predict_proba loop {loop_seconds:.0f} s, inme {seconds:.1f} s: {loop_seconds / seconds:.0f}x")
    print(f"largest difference on the sample: {difference:.1e}")


if __name__ == "__main__":
    main(*sys.argv[1:])
