"""The quality and the speed of clustering. Run `python benchmarks/clustering.py --help`."""

import os
import resource
import subprocess
import sys
import time
from tempfile import TemporaryDirectory

import click
import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score

import inme
from inme.clustering.kmeans import kmeans
from inme.clustering.measures import branch_agreement
from inme.clustering.result import Clustering
from inme.clustering.silhouette import silhouette
from inme.experiment.clustering_paper import PRESETS, PUBLISHED_COMPOSITION
from inme.ontology.vocabulary import LABEL

main = click.Group(help=__doc__)


def show(title, clustering):
    scores = ", ".join(f"{name} {score:.4f}" for name, score in clustering.scores.items())
    median = clustering.summary["size"].median()
    print(f"{title}: k {len(clustering)}, median size {median:.0f}, {scores}", flush=True)


def timed(title, compute):
    start, cpu = time.perf_counter(), time.process_time()
    result = compute()
    print(
        f"{title}: {time.perf_counter() - start:.2f} s (own CPU {time.process_time() - cpu:.1f} s)",
        flush=True,
    )
    return result


@main.command()
@click.argument("ontologies", nargs=-1)
@click.option("-k", type=int)
@click.option("--seeds", default=1)
def quality(ontologies, k, seeds):
    """The defaults at k, and with one cluster for each branch."""
    for ontology in map(inme.load, ontologies):
        for seed in range(seeds):
            show(f"{ontology.name}, seed {seed}", clustering := inme.cluster(ontology, k, seed=seed))
        branches = clustering.branch_names(len(ontology.classes)).categories.drop(
            "(no branch)", errors="ignore"
        )
        show(f"{ontology.name}, a cluster for each branch", inme.cluster(ontology, len(branches)))


@main.command()
@click.argument("preset", type=click.Choice(list(PRESETS)))
@click.option("--namespace", is_flag=True)
@click.option("--set", "settings", default="")
def paper(preset, namespace, settings):
    """One of the paper's two best settings on GO."""
    options = dict(PRESETS[preset], settings=f"{PRESETS[preset]['settings']} {settings}")
    show(preset, clustering := inme.cluster("go", **options, namespace=namespace))
    print(f"branch silhouette {clustering.branch_silhouette:.4f}")
    if preset == "paper-3":
        print(clustering.composition().to_string())
        published = np.divmod(np.repeat(np.arange(9), np.ravel(PUBLISHED_COMPOSITION)), 3)
        print(f"published branch_ari {branch_agreement(*published):.4f}")
    else:
        parts = clustering.capture("transaminase activity")
        print(parts.head().to_string())
        print(clustering.bag_of_words(parts.cluster[0]).to_string())


@main.command()
@click.argument("onto", default="go")
@click.option("-k", default=400)
def speed(onto, k):
    """The command from an empty cache, then k-means and the silhouette beside scikit-learn's."""
    with TemporaryDirectory() as cache:
        os.environ["INME_CACHE"] = cache
        program = [sys.executable, "-c", "from inme.commands.main import main; main()"]
        command = [*program, "cluster", onto, "-k", str(k), "-o", f"{cache}/clusters.tsv"]
        timed("inme cluster, cold", lambda: subprocess.run(command, check=True, capture_output=True))
        vectors = inme.embed(onto, "lineage", 200)
    matrix = vectors.matrix[: len(vectors.ontology.classes)]
    labels = timed("k-means", lambda: kmeans(matrix, k))
    theirs = timed("k-means, scikit-learn", lambda: KMeans(k, random_state=0).fit_predict(matrix))
    show("ours", Clustering(vectors, labels))
    show("scikit-learn's", Clustering(vectors, theirs))
    for groups in [labels, kmeans(matrix, 3)]:
        title = f"silhouette of {groups.max() + 1} clusters"
        score = timed(title, lambda groups=groups: silhouette(matrix, groups))
        plain = timed(f"{title}, scikit-learn", lambda groups=groups: silhouette_score(matrix, groups))
        print(f"difference {abs(score - plain):.1e}")


def generated(classes):
    """Each class has an earlier one as its parent, and adds a word of Zipf's law to the end of its label."""
    random, labels, pairs = np.random.default_rng(0), [["root"]], []
    for child in range(1, classes):
        parents = {int(child * random.random() ** 1.5) for _ in range(1 + (random.random() < 0.3))}
        word = str(random.zipf(1.15) % 200_000).translate(str.maketrans("0123456789", "abcdefghij"))
        labels.append([*labels[max(parents)][-4:], word])
        pairs += [(f"urn:{child}", f"urn:{parent}") for parent in parents]
    annotations = [(f"urn:{number}", LABEL, " ".join(words)) for number, words in enumerate(labels)]
    return inme.Ontology.of("generated", subsumptions=pairs, annotations=annotations)


@main.command()
@click.argument("sizes", nargs=-1, type=int)
def scale(sizes):
    """Clusters, names and scores of generated ontologies with these numbers of classes."""
    for ontology in map(generated, sizes):
        with TemporaryDirectory() as os.environ["INME_CACHE"]:
            title = f"{len(ontology.classes):,} classes"
            timed(title, lambda title=title, ontology=ontology: show(title, inme.cluster(ontology)))
        print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6:.1f} GB")


if __name__ == "__main__":
    main()
