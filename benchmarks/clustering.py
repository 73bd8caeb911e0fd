"""The quality and the speed of clustering. Run `python benchmarks/clustering.py --help`."""

import time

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
    """k-means and the silhouette beside scikit-learn's."""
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


if __name__ == "__main__":
    main()
