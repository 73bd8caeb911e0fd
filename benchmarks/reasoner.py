"""Compare the reasoner with ELK, and check how it grows with size.

    python benchmarks/reasoner.py elk FOLDER FILE...   hierarchies and times; needs `robot` on the PATH
    python benchmarks/reasoner.py strip FILE OUT.obo   an OBO file without the is_a lines of its defined terms
    python benchmarks/reasoner.py scaling              made-up ontologies of 45,000 and 450,000 classes

Both reasoners read a copy of each file without its imports. FOLDER keeps the copies, and ROBOT's results
and times, so ROBOT runs once for each file. Each figure comes from a new process with an empty cache.
"""

import gzip
import json
import os
import random
import re
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

ROBOT = (
    *("robot", "reason", "-r", "ELK", "--create-new-ontology", "true", "-A", "SubClass EquivalentClass"),
    *("--remove-redundant-subclass-axioms", "false", "--exclude-tautologies", "structural"),
)


def text_of(path: Path) -> str:
    content = path.read_bytes()
    return (gzip.decompress(content) if path.suffix == ".gz" else content).decode()


def strip(path: str, output: str) -> None:
    stanzas = text_of(Path(path)).split("\n\n")
    kept = (re.sub(r"\nis_a: .*", "", text) if "\nintersection_of:" in text else text for text in stanzas)
    Path(output).write_text("\n\n".join(kept))


def timed(*command: str | Path) -> dict[str, float]:
    with TemporaryDirectory() as cache:
        start = time.perf_counter()
        process = subprocess.Popen(command, env=os.environ | {"INME_CACHE": cache})
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command[0]} failed.")
    seconds = {"clock": time.perf_counter() - start, "cpu": usage.ru_utime + usage.ru_stime}
    return {name: round(value, 1) for name, value in seconds.items()} | {"MB": usage.ru_maxrss // 1024}


def run_robot(folder: str, path: str) -> tuple[Path, Path, dict[str, float]]:
    copy = Path(folder, Path(path).name.removesuffix(".gz"))
    result, times = copy.with_suffix(".elk.ofn"), copy.with_suffix(".elk.json")
    if not times.exists():
        copy.parent.mkdir(exist_ok=True)
        copy.write_text(re.sub(r"(?m)^(Import\(|import: |\s*<owl:imports ).*\n", "", text_of(Path(path))))
        times.write_text(json.dumps(timed(*ROBOT, "-i", copy, "-o", result)))
    return copy, result, json.loads(times.read_text())


def elk(folder: str, *paths: str) -> None:
    import inme
    from inme.ontology.hierarchy import Hierarchy

    def pairs(ontology, hierarchy, classes):
        numbers = zip(*hierarchy.ancestors.nonzero(), strict=True)
        named = ((ontology.entities[i], ontology.entities[j]) for i, j in numbers)
        return {pair for pair in named if classes.issuperset(pair)}

    for path in paths:
        copy, result, robot_times = run_robot(folder, path)
        times = timed(
            sys.executable, "-c", "import inme, sys; inme.reason(sys.argv[1]).hierarchy.ancestors", copy
        )
        reasoner, inferred = inme.reason(copy), inme.load(result)
        classes = set(reasoner.ontology.classes)
        ours = pairs(reasoner.ontology, reasoner.hierarchy, classes)
        theirs = pairs(inferred, Hierarchy.of(inferred), classes)
        others = len(pairs(inferred, Hierarchy.of(inferred), set(inferred.classes))) - len(theirs)
        print(f"{copy.name}: {len(ours):,} pairs; {len(ours ^ theirs)} differ")
        print(f"  ELK has {others:,} more with a deprecated or undescribed class")
        print(f"  inme {times}\n  ROBOT {robot_times}")
        for side, extra in (("ours", ours - theirs), ("ELK's", theirs - ours)):
            for pair in sorted(extra)[:5]:
                print(f"  only {side}:", *pair)


def measure(size: str, defined: str) -> None:
    """One class in five has a second parent. With `defined`, a third of the classes are regulations."""
    from inme.logic.reasoner import Reasoner
    from inme.ontology.axioms import Combination, Edge, Restriction
    from inme.ontology.value import Ontology
    from inme.ontology.vocabulary import SUBCLASS_OF

    rng, count = random.Random(0), int(size) * 2 // 3 if defined == "defined" else int(size)
    edges = [(f"c{i}", f"c{rng.randrange(i)}") for i in range(1, count) for _ in range(1 + (i % 5 == 0))]
    definitions = [
        (f"d{i}", Combination("and", ("regulation", Restriction("regulates", "some", f"c{i}"))))
        for i in range(int(size) - count)
    ]
    names = [name for name, _ in definitions]
    reasoner = Reasoner(Ontology.of(classes=names, subsumptions=edges, equivalences=definitions))
    start = time.process_time()
    print(
        f"{size} {defined}: {reasoner.hierarchy.ancestors.nnz:,} pairs in {time.process_time() - start:.1f} s"
    )
    trials = [
        [Edge(f"c{rng.randrange(count)}", SUBCLASS_OF, f"c{rng.randrange(count)}")] for _ in range(1001)
    ]
    reasoner.conflicts(trials.pop())
    start = time.process_time()
    for trial in trials:
        reasoner.conflicts(trial)
    print(f"  conflicts: {time.process_time() - start:.2f} ms for an edge", flush=True)


def scaling() -> None:
    for kind in ("told", "defined"):
        for size in ("45000", "450000"):
            print("  in all:", timed(sys.executable, __file__, "measure", size, kind), flush=True)


if __name__ == "__main__":
    {"elk": elk, "strip": strip, "scaling": scaling, "measure": measure}[sys.argv[1]](*sys.argv[2:])
