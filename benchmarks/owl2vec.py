"""Time OWL2Vec* from the file, with an empty cache.

    python benchmarks/owl2vec.py corpus     FoodOn: projection, depth 3, D_s + D_l, every walk
    python benchmarks/owl2vec.py vectors    FoodOn: the default profile, 100 dimensions
    python benchmarks/owl2vec.py deep       GO: as `corpus`, at depth 6

The figures are this process's CPU time, imports included, and its peak memory.
"""

import os
import resource
import sys
import time
from tempfile import TemporaryDirectory

import inme
from inme.embedding.documents import Recipe, make_corpus


def corpus(onto: str, depth: int) -> str:
    recipe = Recipe(graph="projection", walk_depth=depth, walk_cap=0, documents="s+l")
    sizes = [(len(block), len(block.tokens)) for block in make_corpus(inme.load(onto), recipe)]
    return "{:,} sentences, {:,} tokens".format(*map(sum, zip(*sizes, strict=True)))


JOBS = {
    "corpus": lambda: corpus("foodon", 3),
    "vectors": lambda: inme.embed("foodon", "owl2vec", dim=100),
    "deep": lambda: corpus("go", 6),
}

if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in JOBS:
        sys.exit(__doc__)
    with TemporaryDirectory() as folder:
        os.environ["INME_CACHE"] = folder
        result = JOBS[sys.argv[1]]()
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{result}: {time.process_time():.1f} s, {megabytes:.0f} MB")
