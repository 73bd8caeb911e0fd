"""Whatever happens to the disk, a command ends in the right result or a short error."""

import json
import os
import resource
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import inme
from inme.core.cache import cache_folder

MAIN = "from inme.commands.main import main; main()"
CLUSTER = ["cluster", "edam", "--dim", "20", "--json"]
KILL_HALFWAY = """
import diskcache, os, signal
write = diskcache.Disk._write
def write_half(self, path, chunks, *rest):
    whole = b"".join(chunks)
    write(self, path, [whole[: len(whole) // 2]], *rest)
    os.kill(os.getpid(), signal.SIGKILL)
diskcache.Disk._write = write_half
"""
# Root ignores permissions, unless it gives that power up.
UNPRIVILEGED = (
    ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.geteuid() == 0 else []
)


def start(arguments, before="", prefix=(), **options):
    command = [*prefix, sys.executable, "-c", before + MAIN, *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)


def finish(process):
    output, errors = process.communicate()
    assert "Traceback" not in errors
    return process.returncode, output, errors


@pytest.fixture(scope="module")
def right(tmp_path_factory):
    code, output, _ = finish(
        start(CLUSTER, env=os.environ | {"INME_CACHE": str(tmp_path_factory.mktemp("c"))})
    )
    assert code == 0 and json.loads(output)["k"] == 21
    return 0, output


def test_two_processes_share_a_cache(right):
    assert [finish(process)[:2] for process in [start(CLUSTER), start(CLUSTER)]] == [right, right]


def test_a_kill_during_a_write(right):
    assert finish(start(CLUSTER, KILL_HALFWAY))[0] == -signal.SIGKILL
    assert list(cache_folder().rglob("*.val"))
    assert finish(start(CLUSTER))[:2] == right


def test_corrupt_entries(right):
    finish(start(CLUSTER))
    first, *others = sorted(cache_folder().rglob("*.val"))
    first.write_bytes(first.read_bytes()[:-100])
    assert others
    for entry in others:
        entry.write_bytes(entry.read_bytes()[::-1])
    assert finish(start(CLUSTER))[:2] == right


def test_a_full_disk(right, tmp_path):
    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (60_000, 60_000))

    assert finish(start(CLUSTER, preexec_fn=little_room))[:2] == right
    (output := tmp_path / "clusters.tsv").write_text("yesterday's")
    code, _, errors = finish(start([*CLUSTER, "-o", output, "--force"], preexec_fn=little_room))
    assert code == 1 and f"Cannot write {output}" in errors
    assert list(tmp_path.iterdir()) == [output] and output.read_text() == "yesterday's"


def test_read_only_folders(right, tmp_path):
    finish(start(CLUSTER))
    for path in [tmp_path, cache_folder(), *cache_folder().rglob("*")]:
        path.chmod(0o555)
    assert finish(start(CLUSTER, prefix=UNPRIVILEGED))[:2] == right
    code, _, errors = finish(start(["grid", "toy", "--records", tmp_path], prefix=UNPRIVILEGED))
    assert code == 1 and f"Cannot write {tmp_path}" in errors and "Training" not in errors


def test_kernels_run_when_there_is_nowhere_to_keep_them(tmp_path):
    (tmp_path / "module.py").write_text("from inme.core.kernels import kernel\n@kernel\ndef six(): return 6")
    tmp_path.chmod(0o555)
    homeless = os.environ | dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(tmp_path))
    command = [*UNPRIVILEGED, sys.executable, "-c", "import module; print(module.six())"]
    assert subprocess.check_output(command, cwd=tmp_path, env=homeless) == b"6\n"


def test_an_edit_that_keeps_the_size_and_the_time_is_never_served_stale(tmp_path):
    rows = "".join(f"X:{i},{'red' if i % 2 else 'tan'} thing,X:{i // 3}\n" for i in range(1, 30))
    (path := Path(tmp_path, "things.csv")).write_text("id,label,parent\nX:0,top,\n" + rows)

    def results():
        table = inme.grid(path, dim=2, settings="epochs=1 trees=2", records=tmp_path / "runs")
        return (
            inme.cluster(path, 2).table.to_csv(),
            inme.embed(path, "lineage", 2).matrix.tobytes(),
            table.to_csv(),
        )

    before, stamp = results(), path.stat()
    path.write_text(path.read_text().replace("red thing,X:1", "big other,X:0"))
    os.utime(path, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    assert all(new != old for new, old in zip(results(), before, strict=True))
