import subprocess
import sys

import pytest

import inme
from inme.core import memory
from inme.ontology.hierarchy import Hierarchy
from inme.ontology.vocabulary import LABEL


@pytest.fixture
def room(monkeypatch):
    return lambda size: monkeypatch.setattr("inme.core.memory.room", lambda: size)


@pytest.mark.parametrize(
    ("work", "size", "cause"),
    [
        (lambda: inme.embed("edam", "lineage", 1000), 10**7, "lineage at 1000 dimensions on edam"),
        (lambda: inme.embed("edam", dim=1000), 10**8, "autoencoder of 1000 dimensions"),
        (lambda: inme.embed("edam", "word2vec", 1), 5 * 10**5, "Word2Vec"),
        (lambda: inme.evaluate("edam", settings="trees=100000"), 10**9, "A forest on edam"),
        (lambda: inme.suggest("edam"), 10**7, "terms of edam"),
    ],
)
def test_work_that_cannot_fit_is_not_started(room, work, size, cause):
    room(size)
    with pytest.raises(inme.InmeError, match=f"{cause}.* needs about"):
        work()


def test_one_very_long_text_is_refused_by_come_before_its_words_are_paired(room):
    text = " ".join(str(i).translate(str.maketrans("0123456789", "abcdefghij")) for i in range(30_000))
    room(8 * 10**9)
    with pytest.raises(inme.InmeError, match="Use the model inme"):
        inme.embed(inme.Ontology.of(classes=["urn:a"], annotations=[("urn:a", LABEL, text)]), "come")


@pytest.mark.parametrize(
    ("groups", "files"),
    [
        ("0::/", {"memory.max": "2000000000"}),
        ("0::/jobs/7", {"jobs/7/memory.max": "max", "jobs/memory.max": "2000000000"}),
        ("5:cpu:/a\n4:memory:/docker/hidden\n0::/", {"memory/memory.limit_in_bytes": "2000000000"}),
    ],
)
def test_a_container_limits_the_room(tmp_path, monkeypatch, groups, files):
    for name, text in {"../../../proc/self/cgroup": groups, **files}.items():
        (path := (tmp_path / "sys/fs/cgroup" / name).resolve()).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text + "\n")
    limits = list(memory.cgroup_limits(tmp_path))
    assert limits == [2 * 10**9]
    monkeypatch.setattr(memory, "cgroup_limits", lambda: limits)
    assert memory.room() < 2 * 10**9


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces these limits")
@pytest.mark.parametrize("option", ["-v", "-d"])
def test_ulimit_limits_the_room(option):
    script = f'ulimit {option} 1000000; "$0" -c "from inme.core.memory import room; print(room())"'
    assert 5 * 10**8 < int(subprocess.check_output(["sh", "-c", script, sys.executable])) < 1.024 * 10**9


def test_the_limit_on_depth():
    def chain(edges):
        return Hierarchy.of(
            inme.Ontology.of(subsumptions=[(f"urn:{i}", f"urn:{i + 1}") for i in range(edges)])
        )

    assert chain(500).ancestors.nnz == 500 * 501 // 2
    with pytest.raises(inme.InmeError, match="over 500 levels"):
        _ = chain(501).ancestors
