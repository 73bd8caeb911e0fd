"""Time OWL2Vec* from the file, with an empty cache.

    python benchmarks/owl2vec.py corpus     FoodOn: projection, depth 3, D_s + D_l, every walk
    python benchmarks/owl2vec.py vectors    FoodOn: the default profile, 100 dimensions
    python benchmarks/owl2vec.py deep       GO: as `corpus`, at depth 6, but only the first 20 blocks

The figures are this process's CPU time, imports included, and its peak memory.
"""

import os
import resource
import sys
import time
from itertools import islice
from tempfile import TemporaryDirectory

import inme
from inme.embedding.walks.documents import CorpusSettings, make_corpus


def corpus(onto: str, depth: int, blocks: int | None = None) -> str:
    recipe = CorpusSettings(graph="projection", walk_depth=depth, walk_cap=0, documents="s+l")
    whole = make_corpus(inme.load(onto), recipe)
    sizes = [len(block.tokens) for block in islice(whole, blocks)]
    return f"{sum(sizes):,} tokens in {len(sizes)} of {whole.blocks} blocks"


JOBS = {
    "corpus": lambda: corpus("foodon", 3),
    "vectors": lambda: inme.embed("foodon", "owl2vec", dim=100),
    "deep": lambda: corpus("go", 6, blocks=20),
}

if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in JOBS:
        sys.exit(__doc__)
    with TemporaryDirectory() as folder:
        os.environ["INME_CACHE"] = folder
        result = JOBS[sys.argv[1]]()
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{result}: {time.process_time():.1f} s, {megabytes:.0f} MB")
