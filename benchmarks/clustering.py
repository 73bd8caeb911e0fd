"""The quality and the speed of clustering. Run `python benchmarks/clustering.py --help`."""

import time

import click
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score

import inme
from inme.clustering.kmeans import kmeans
from inme.clustering.result import Clustering
from inme.clustering.silhouette import silhouette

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
