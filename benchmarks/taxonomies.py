"""Score `place` on the validation terms of taxonomy benchmarks, which is where settings are chosen.

    python benchmarks/taxonomies.py FOLDER... [--encoder NAME]

docs/placement.md describes the folders. The test terms are scored by `make paper ONLY="terms-*"`.
"""

import argparse
from pathlib import Path

from inme.experiment.new_terms import taxonomy_terms
from inme.experiment.placement import PlacementJob

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--encoder")
    given = parser.parse_args()
    for folder in given.folders:
        record = PlacementJob(folder.name, taxonomy_terms(folder, "valid"), given.encoder).record()
        figures = record["metrics"] | {"recall": record["recall"]}
        print(folder.name, *(f"{name} {value:.3f}" for name, value in figures.items()), sep=", ", flush=True)
