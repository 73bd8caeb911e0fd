"""Time every stage through every interface, beside a baseline.

\b
    python benchmarks/suite.py run                  edam, go and 450,000 generated classes: many hours
    python benchmarks/suite.py run my.owl 45000 --stage 'eval-*' --through command
    python benchmarks/suite.py run go --stage suggest --through command --release ../inme-0.1.0
    python benchmarks/suite.py table

An ontology is a dataset, a file, or a number of classes to generate. Each figure is a new process, with its
imports and its reading. `cold` has an empty cache, `warm` repeats it, and `first` must also compile numba's
kernels. `--release` names a checkout of an earlier release, whose command is then timed too, cold.
Figures go to benchmarks/timings.csv as they come. One that is there is not measured again.
"""

import csv
import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from fnmatch import fnmatch
from functools import cache
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from generated import write_obo

from inme.embedding.models import MODELS
from inme.experiment.rankers import RANKERS
from inme.paper.tables import markdown_table

HERE, BIN = Path(__file__).resolve().parent, Path(sys.executable).parent
COLUMNS = ["onto", "stage", "through", "state", "seconds", "gigabytes"]
STAGES = {  # in Python, as a command, and as a notebook with its parameters
    "load": ("inme.load(onto)", "info", None),
    **{
        f"embed-{model}": (f"inme.embed(onto, '{model}')", f"embed --model {model} -o vectors.txt", None)
        for model in MODELS
    },
    **{
        f"eval-{ranker}": (
            f"print(inme.evaluate(onto, ranker='{ranker}'))",
            f"eval --ranker {ranker}",
            f"eval -p ranker {ranker}",
        )
        for ranker in RANKERS
    },
    "suggest": ("inme.suggest(onto)", "suggest", "suggest"),
    "place": ("inme.place(onto, 'terms.csv')", "place terms.csv", None),
    "check": ("inme.check(onto)", "check", None),
    "align": ("inme.align(onto, 'other.obo')", "align other.obo", None),  # only for generated classes
    "reason": ("inme.reason(onto).hierarchy", None, None),
    "cluster": (
        "c = inme.cluster(onto); c.table, c.scores",
        "cluster -o clusters.tsv",
        "clustering -p sweep False -p draw_map False",
    ),
    "tsne": (
        "inme.cluster_map(inme.cluster(onto)).save('map.html')",
        "cluster --html map.html",
        "clustering -p sweep False",
    ),
}
INTERFACES = ("python", "command", "papermill")
main = click.Group(help=__doc__)
timings_option = click.option("--timings", type=Path, default=HERE / "timings.csv")


def command_line(stage, through, onto):
    recipe = dict(zip(INTERFACES, STAGES[stage], strict=True))[through]
    if recipe is None:
        return None
    if through == "python":
        return [sys.executable, "-c", f"import inme; onto = {onto!r}; {recipe}"]
    name, *options = recipe.split()
    if through == "command":
        return [BIN / "inme", name, onto, *options]
    return [
        BIN / "papermill",
        HERE.parent / "nbs" / f"{name}.ipynb",
        "out.ipynb",
        "-p",
        "onto",
        onto,
        *options,
    ]


def measure(command, folder, **variables):
    """The seconds and the peak gigabytes of one process."""
    with Path(folder, "log").open("w+") as log:
        start, streams = time.perf_counter(), {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
        environment = os.environ | {"INME_CACHE": f"{folder}/cache", **variables}
        _, status, usage = os.wait4(subprocess.Popen(command, cwd=folder, env=environment, **streams).pid, 0)
        if status:
            raise click.ClickException(f"{command} failed:\n{Path(log.name).read_text()[-1000:]}")
    return (
        f"{time.perf_counter() - start:.2f}",
        f"{usage.ru_maxrss / (1e9 if sys.platform == 'darwin' else 1e6):.2f}",
    )


def read(timings):
    rows = csv.reader(timings.read_text().splitlines()[1:]) if timings.exists() else []
    return {tuple(row[:4]): row[4:] for row in rows}


def note(timings, *row):
    with timings.open("a", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([row] if file.tell() else [COLUMNS, row])
    print(*row, flush=True)


def _baseline(stage, onto):
    from baselines import baseline

    return baseline(stage, onto)


@main.command()
@click.argument("ontologies", nargs=-1)
@click.option("--stage", "patterns", multiple=True, default=["*"], help=", ".join(STAGES))
@click.option(
    "--through",
    multiple=True,
    default=[*INTERFACES, "baseline"],
    type=click.Choice([*INTERFACES, "baseline"]),
)
@click.option("--first", is_flag=True, help="Time only the first run after installing.")
@click.option("--release", type=click.Path(exists=True, resolve_path=True))
@timings_option
def run(ontologies, patterns, through, first, release, timings):
    """Measure what is missing."""
    stages = [stage for stage in STAGES if any(fnmatch(stage, pattern) for pattern in patterns)]
    if "INME_DATA" in os.environ:
        os.environ["INME_DATA"] = str(Path(os.environ["INME_DATA"]).expanduser().resolve())
    scratch = click.get_current_context().with_resource(TemporaryDirectory())
    # This process must stay small: its children inherit its peak memory.
    aside = click.get_current_context().with_resource(ProcessPoolExecutor(1))

    @cache
    def place(onto):
        if onto.isdigit():
            aside.submit(write_obo, int(onto), path := Path(scratch, f"{onto}.obo")).result()
            return str(path)
        return str(Path(onto).resolve()) if Path(onto).is_file() else onto

    ways = [*through, "release"] if release else through
    for onto, stage, interface in product(ontologies or ("edam", "go", "450000"), stages, ways):
        key, done = (Path(onto).name, stage, interface), read(timings)
        if stage == "align" and not onto.isdigit():
            continue
        if interface == "baseline":
            if (*key, "cold") not in done and (
                seconds := aside.submit(_baseline, stage, place(onto)).result()
            ):
                note(timings, *key, "cold", f"{seconds:.2f}", "")
            continue
        states = ["first"] if first else ["cold"] if interface == "release" else ["cold", "warm"]
        command = command_line(stage, "command" if interface == "release" else interface, place(onto))
        if command and (*key, states[-1]) not in done:
            with TemporaryDirectory() as folder:
                terms = "".join(f"cell process {i}\n" for i in range(100))
                Path(folder, "terms.csv").write_text(f"label\n{terms}")
                if stage == "align":
                    aside.submit(write_obo, int(onto), Path(folder, "other.obo"), other=True).result()
                variables = {"PYTHONPATH": release} if interface == "release" else {}
                variables |= {"NUMBA_CACHE_DIR": folder} if first else {}
                for state in states:
                    note(timings, *key, state, *measure(command, folder, **variables))
                    Path(folder, "vectors.txt").unlink(missing_ok=True)


@main.command()
@timings_option
def table(timings):
    """Print a table for each ontology: cold / warm seconds, and the peak memory."""
    done = read(timings)

    def seconds(key):
        figures = [float(done[*key, state][0]) for state in ("cold", "warm") if (*key, state) in done]
        return " / ".join(f"{figure:,.{int(figure < 10)}f}" for figure in figures)

    for onto in dict.fromkeys(key[0] for key in done):
        ways = [
            way
            for way in (*INTERFACES, "release", "baseline")
            if any(key[::2] == (onto, way) for key in done)
        ]
        rows = [["stage", *ways, "GB"]]
        for stage in STAGES:
            ours = [row for key, row in done.items() if key[:2] == (onto, stage) and key[2] in INTERFACES]
            if peaks := [float(row[1]) for row in ours]:
                rows.append([stage, *(seconds((onto, stage, way)) for way in ways), f"{max(peaks):.1f}"])
        title = f"{int(onto):,} generated classes" if onto.isdigit() else onto
        print(f"### {title}\n\n{markdown_table(rows, True)}")


if __name__ == "__main__":
    main()
