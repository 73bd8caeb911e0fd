"""The boosted ranker's validation MRR without each group of features, and with InME's vectors.

    python benchmarks/ablation.py ONTO...

The candidates stay the same in every row but the last, so a row shows what a group adds to the ranking.
To keep it quick, training stops after the round that reaches 3,000 queries, and 3,000 edges are asked for.
"""

import sys
from dataclasses import replace

import numpy as np

import inme
from inme.embedding.vectors import unit_rows
from inme.ontology.hierarchy import Hierarchy, numbered
from inme.ranking.candidates import Queries
from inme.ranking.corpus import Corpus
from inme.ranking.features import describe
from inme.ranking.graph import Graph
from inme.ranking.masking import hidden_edges
from inme.ranking.metrics import rank_pairs, summarise
from inme.ranking.scorer import Scorer, play
from inme.reading.benchmarks import split_of

GROUPS = ("text", "mentions", "neighbours", "families", "rewrites", "hierarchy", "links")


def without(pairs, group):
    kept = [not name.startswith(f"{group}/") for name in pairs.names]
    return replace(pairs, names=tuple(np.array(pairs.names)[kept].tolist()), features=pairs.features[:, kept])


def ablate(split, groups, vectors=None):
    training = split.training
    corpus, asked = Corpus.of(training, vectors), numbered(training, split.valid[:3000])
    graph = Graph.of(corpus, numbered(training, training.subsumptions + training.memberships), corpus.implied)
    examples = play(hidden_edges(graph, numbered(training, split.train), seed=0), 3000)
    children, hierarchy = np.unique(asked[:, 0]), Hierarchy.of(split.ontology)
    pairs = describe(graph, Queries.of(corpus, children))
    for group in groups:
        scorer = Scorer.fit(replace(examples, pairs=without(examples.pairs, group)))
        scored = zip(children.tolist(), scorer.by_query(without(pairs, group), len(children)), strict=True)
        yield summarise(rank_pairs(scored, asked, hierarchy, corpus.classes)["paper"])["mrr"]


if __name__ == "__main__":
    for name in sys.argv[1:]:
        split, groups = split_of(inme.load(name), 0), ("nothing", *GROUPS)
        for group, mrr in zip(groups, ablate(split, groups), strict=True):
            print(f"{name}\twithout {group}\t{mrr:.3f}", flush=True)
        (mrr,) = ablate(split, ["nothing"], unit_rows(inme.embed(split.training).matrix))
        print(f"{name}\twith InME's vectors\t{mrr:.3f}", flush=True)
