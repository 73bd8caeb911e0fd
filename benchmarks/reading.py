"""Check how `inme.load` grows with size in three formats, and compare two formats.

    python benchmarks/reading.py scaling       made-up ontologies of 45,000 and 450,000 classes
    python benchmarks/reading.py compare A B   what two copies of one ontology disagree on

Each figure comes from a new process with an empty cache, and leaves out the import of the libraries.
It includes writing the cache. Times are CPU seconds.
"""

import json
import os
import random
import resource
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

SIZES = (45_000, 450_000)


def measure(path: str) -> None:
    """Print the CPU seconds and the added megabytes of one reading, in this process."""
    import bs4  # noqa: F401 (inme imports it on first use)

    from inme.reading.load import load

    before, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
    result = load(path)
    seconds = time.process_time() - start
    print(
        json.dumps([seconds, (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1024]),
        flush=True,
    )
    assert result is not None
    os._exit(0)  # freeing millions of objects is not part of reading


def cold(path: Path) -> list[float]:
    with TemporaryDirectory() as cache:
        command = [sys.executable, __file__, "measure", str(path)]
        return json.loads(subprocess.check_output(command, env=os.environ | {"INME_CACHE": cache}))


TEMPLATES = {
    "obo": (
        "format-version: 1.2\n",
        '\n[Term]\nid: X:{id}\nname: {label}\ndef: "{text}" []\nis_a: X:{parent} ! parent\n'
        "relationship: part_of X:{whole}\n",
        "",
    ),
    "owl": (
        '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xml:base="http://example.org/"\n'
        ' xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:owl="http://www.w3.org/2002/07/owl#">\n',
        '<owl:Class rdf:about="{id}"><rdfs:label>{label}</rdfs:label><rdfs:comment>{text}</rdfs:comment>\n'
        '<rdfs:subClassOf rdf:resource="{parent}"/><rdfs:subClassOf><owl:Restriction>\n'
        '<owl:onProperty rdf:resource="part_of"/><owl:someValuesFrom rdf:resource="{whole}"/>\n'
        "</owl:Restriction></rdfs:subClassOf></owl:Class>\n",
        "</rdf:RDF>\n",
    ),
    "csv": ("id,label,parent,definition\n", "X:{id},{label},X:{parent},{text}\n", ""),
}


def write_ontology(path: Path, size: int) -> None:
    draw = random.Random(0)
    words = ["".join(draw.choices("abcdefghiklmnoprstu", k=7)) for _ in range(5000)]
    head, term, tail = TEMPLATES[path.suffix[1:]]
    with path.open("w") as file:
        file.write(head)
        for number in range(size):
            label, text = (" ".join(draw.choices(words, k=count)) for count in (3, 15))
            parent, whole = (f"{draw.randrange(max(1, number)):07}" for _ in range(2))
            file.write(term.format(id=f"{number:07}", label=label, text=text, parent=parent, whole=whole))
        file.write(tail)


def scaling() -> None:
    for suffix in TEMPLATES:
        figures = []
        for size in SIZES:
            with TemporaryDirectory() as folder:
                write_ontology(path := Path(folder) / f"made-up.{suffix}", size)
                figures.append(cold(path))
        (small_time, small_memory), (time_, memory) = figures
        print(
            f"{suffix}: {small_time:.2f} s to {time_:.1f} s ({time_ / small_time:.1f}x), "
            f"{small_memory:.0f} MB to {memory:.0f} MB ({memory / small_memory:.1f}x)"
        )


def compare(first: str, second: str) -> None:
    from inme import load

    one, other = load(first), load(second)
    for part in one.counts:
        ours, theirs = set(getattr(one, part)), set(getattr(other, part))
        print(f"{part}: {len(ours & theirs):,} shared, {len(ours - theirs):,} and {len(theirs - ours):,} not")
    for part in ("labels", "synonyms", "definitions"):
        ours, theirs = getattr(one, part), getattr(other, part)
        print(f"{part}: differ for {sum(ours.get(iri) != theirs.get(iri) for iri in one.classes):,} classes")


if __name__ == "__main__":
    task, *arguments = sys.argv[1:] or ["scaling"]
    {"measure": measure, "scaling": scaling, "compare": compare}[task](*arguments)
