"""The seconds that each stage of suite.py takes the usual way, on all cores.

load      obonet (pip install obonet) or rdflib, in a new process
embed     for inme and come, a dense torch loop of as many epochs
eval      the paper's way: that loop, scikit-learn's forest, and `predict_proba` for each test edge
suggest   the same for each class; `place` for 100 terms
cluster   scikit-learn's TF-IDF, SVD, k-means and silhouette
tsne      the same, and scikit-learn's t-SNE

Only `load` counts imports and reading. The loop and the forest would take hours, so a few batches, trees and
queries are timed and scaled up. owl2vec.py compares skip-gram with gensim; torch does the other models' work.
"""

import subprocess
import sys
import time
from functools import cache

import numpy as np
import torch
from joblib import cpu_count
from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.manifold import TSNE
from sklearn.metrics import silhouette_score

import inme
from inme.clustering.cluster import LINEAGE_DIM, cluster_count
from inme.embedding.matrix.plain_autoencoder import dense_loss, initial_weights
from inme.embedding.models import DEFAULT_DIM, MODELS
from inme.forest.ranker import Forest, negatives
from inme.ontology.hierarchy import numbered
from inme.tasks.benchmarks import split_of
from inme.tasks.task import Task

BATCH = 256
loaded = cache(inme.load)


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def reading(onto):
    source, rdflib = loaded(onto).source, "import rdflib; rdflib.Graph().parse"
    if code := {"OBO": "import obonet; obonet.read_obo", "RDF/XML": rdflib, "Turtle": rdflib}.get(
        source.format
    ):
        command = [sys.executable, "-c", f"{code}({source.files[0]!r})"]
        return seconds(lambda: subprocess.run(command, check=True))
    return None


@cache
def autoencoder(onto, model):
    matrix = MODELS[model].word_matrix(loaded(onto)).matrix
    weights = initial_weights(matrix.shape[1], DEFAULT_DIM, np.random.default_rng(0))
    adam = torch.optim.Adam([weight.requires_grad_() for weight in weights])

    def step():
        adam.zero_grad()
        dense_loss(weights, torch.tensor(matrix[:BATCH].toarray(), dtype=torch.float32)).backward()
        adam.step()

    return min(seconds(step) for _ in range(5)) * matrix.shape[0] / BATCH * MODELS[model].epochs


@cache
def forest(onto):
    """The seconds to fit the forest, and to score one child."""
    split, trees = split_of(loaded(onto)), 5 * cpu_count()
    vectors = inme.embed(split.training).matrix
    task = Task(split.training, numbered(split.training, split.train), lambda: vectors)
    pairs = np.concatenate([task.pairs, negatives(task)])
    features, labels = vectors[pairs].reshape(len(pairs), -1), np.arange(len(pairs)) < len(task.pairs)
    fitted = RandomForestClassifier(trees, n_jobs=cpu_count(), random_state=0)
    fitting = seconds(lambda: fitted.fit(features, labels)) * Forest().trees / trees
    fitted.estimators_ *= Forest().trees // trees
    candidates = vectors[: len(split.ontology.classes)]
    asked = [np.hstack([np.tile(vectors[child], (len(candidates), 1)), candidates]) for child in pairs[:3, 0]]
    return fitting, seconds(lambda: [*map(fitted.predict_proba, asked)]) / len(asked)


def ranking(onto, queries):
    fitting, query = forest(onto)
    return autoencoder(onto, "inme") + fitting + queries * query


def clustering(onto, with_map):
    ontology = loaded(onto)

    def work():
        words = TfidfVectorizer().fit_transform(map(ontology.label, ontology.classes))
        points = (
            TruncatedSVD(min(LINEAGE_DIM, words.shape[1]), random_state=0)
            .fit_transform(words)
            .astype(np.float32)
        )
        silhouette_score(points, KMeans(cluster_count(ontology, None), random_state=0).fit_predict(points))
        if with_map:
            TSNE(random_state=0, n_jobs=cpu_count()).fit(points)

    return seconds(work)


def baseline(stage, onto):
    """The seconds, or None if the stage has no baseline."""
    ways = {
        "load": lambda: reading(onto),
        "embed-inme": lambda: autoencoder(onto, "inme"),
        "embed-come": lambda: autoencoder(onto, "come"),
        "eval": lambda: ranking(onto, len(split_of(loaded(onto)).test)),
        "suggest": lambda: ranking(onto, len(loaded(onto).entities)),
        "place": lambda: ranking(onto, 100),
        "cluster": lambda: clustering(onto, with_map=False),
        "tsne": lambda: clustering(onto, with_map=True),
    }
    return ways.get("eval" if stage.startswith("eval") else stage, lambda: None)()
