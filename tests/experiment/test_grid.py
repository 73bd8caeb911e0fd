import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import Mock

import pytest

import inme
from inme.experiment import workers
from inme.experiment.clustering_grid import run_grid
from inme.experiment.records import read_record

GRID = {"model": ["inme", "word2vec", "inme,word2vec"], "ranker": ["forest", "self-matching"], "dim": 8}
GRID["settings"] = "epochs=2 trees=4"


def files(folder):
    return {path.name: path.read_bytes() for path in Path(folder).glob("*.json")}


def until(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A scheduler and two workers, each with a folder and a cache of its own."""
    distributed, processes = pytest.importorskip("distributed"), {}

    def start(name, *arguments):
        home = tmp_path_factory.mktemp(name)
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        environment = os.environ | {"INME_CACHE": str(home), "INME_DATA": str(home), "OMP_NUM_THREADS": "1"}
        command = [Path(sys.executable).with_name("dask"), *arguments, *local]
        processes[name] = subprocess.Popen(command, cwd=home, env=environment, stderr=subprocess.DEVNULL)
        return home

    try:
        notice = start("scheduler", "scheduler", "--port", "0", "--scheduler-file", "notice") / "notice"
        until(lambda: notice.exists() and notice.read_text().endswith("}"))
        address = json.loads(notice.read_text())["address"]
        for name in ("one", "two"):
            start(name, "worker", address, "--name", name, "--nthreads", "2", "--no-nanny")
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
            yield address, client, processes
    finally:
        for process in processes.values():
            process.kill()
            process.wait()


def test_a_record_is_what_evaluate_gives_and_a_grid_resumes(tmp_path):
    inme.grid("toy", dim=2, seed=[0, 1], records=tmp_path)
    first, second = sorted(tmp_path.iterdir())
    assert read_record(first) == inme.evaluate("toy", dim=2).record
    whole, written = files(tmp_path), first.stat().st_mtime_ns
    second.unlink()
    inme.grid("toy", dim=2, seed=[0, 1], records=tmp_path)
    assert files(tmp_path) == whole and first.stat().st_mtime_ns == written


def test_a_setting_reaches_the_runs_that_have_it(tmp_path):
    table = inme.grid("toy", ["inme", "come"], ["forest", "boosted"], 2, settings="trees=3", records=tmp_path)
    assert list(table.ranker) == ["forest", "boosted", "forest"]
    assert read_record(next(tmp_path.glob("*come-forest*")))["settings"]["forest"]["trees"] == 3
    with pytest.raises(inme.InmeError, match="Unknown setting 'tres'"):
        inme.grid("toy", settings="tres=3", records=tmp_path)


def test_a_failed_run_is_reported_and_the_others_are_kept(cluster, tmp_path):
    for name, scheduler in {"here": None, "there": cluster[0]}.items():
        options = {"settings": "pretrained=absent.txt epochs=1", "scheduler": scheduler}
        with pytest.raises(inme.InmeError, match=r"(?s)1 of 2 runs failed.*word2vec.*Cannot read absent.txt"):
            inme.grid("toy", ["word2vec", "come"], dim=2, records=tmp_path / name, **options)
        assert len(files(tmp_path / name)) == 1


def test_the_clustering_grid_is_the_same_on_dask(cluster, tmp_path):
    assert run_grid("toy", tmp_path / "a", "miniature", scheduler=cluster[0]) == run_grid(
        "toy", tmp_path, "miniature"
    )


def test_dask_gives_the_same_records_and_shares_stages_even_if_a_worker_is_killed(
    cluster, tmp_path, monkeypatch
):
    (address, client, processes), calls, call = cluster, [], workers.Workers._call
    monkeypatch.setattr(workers.Workers, "_call", lambda *given: calls.append(1) or call(*given))
    [victim] = [
        place for place, name in client.run(lambda dask_worker: dask_worker.name).items() if name == "one"
    ]
    with ThreadPoolExecutor() as pool:
        running = pool.submit(inme.grid, "edam", **GRID, records=tmp_path / "there", scheduler=address)
        until(lambda: len(calls) > 2 and client.processing()[victim])
        processes["one"].kill()
        assert len(files(tmp_path / "there")) < 6
        table = running.result()
    assert len(calls) == 2 + 6  # two models, and six runs

    monkeypatch.setenv("INME_CACHE", str(tmp_path / "another cache"))
    assert table.equals(inme.grid("edam", **GRID, records=tmp_path / "here"))
    assert files(tmp_path / "there") == files(tmp_path / "here")


def test_an_address_that_is_no_address(tmp_path):
    pytest.importorskip("distributed")
    with pytest.raises(inme.InmeError, match="No Dask scheduler answers at nonsense://x"):
        inme.grid("toy", records=tmp_path, scheduler="nonsense://x")


def test_a_worker_with_other_code_is_named_before_any_run(cluster, tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "code_version", lambda: os.getpid())
    with pytest.raises(inme.InmeError, match=r"^The worker tcp://127.0.0.1:\d+ has another version"):
        inme.grid("toy", records=tmp_path, scheduler=cluster[0])


def test_a_lost_scheduler_is_called_that(cluster, tmp_path, monkeypatch):
    monkeypatch.setattr("distributed.Client.nthreads", Mock(side_effect=OSError("Timed out")))
    with pytest.raises(inme.InmeError, match="Lost the Dask scheduler"):
        inme.grid("toy", records=tmp_path, scheduler=cluster[0])


@pytest.mark.parametrize("settings", [5, ["epochs=1"]])
def test_settings_of_another_type(settings, tmp_path):
    with pytest.raises(inme.InmeError, match="Cannot read the settings"):
        inme.grid("toy", settings=settings, records=tmp_path)
