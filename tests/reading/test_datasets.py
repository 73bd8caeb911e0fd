import hashlib
import os
import tarfile
from pathlib import Path

import pytest

import inme
from inme.reading import downloads
from inme.reading.downloads import FOODON, GO, data_file
from inme.reading.helis import HELIS
from inme.tasks.benchmarks import split_of

GO_TEXT = "format-version: 1.2\ndata-version: releases/2020-10-09\n\n[Term]\nid: GO:1\nis_a: GO:2\n"


@pytest.fixture
def publish(server, monkeypatch):
    """Serve `text` in place of one of the benchmarks' files."""

    def publish(name, text):
        path = server.folder / name.replace("/", "-")
        path.write_text(text)
        monkeypatch.setitem(downloads.ADDRESSES, name, f"{server.url}/{path.name}")
        monkeypatch.setitem(downloads.SHA256, name, hashlib.sha256(path.read_bytes()).hexdigest())
        return path

    monkeypatch.setattr(downloads, "GO_TERMS", 1)
    return publish


def data_files():
    return [path for path in Path(os.environ["INME_DATA"]).rglob("*") if path.is_file()]


def test_a_missing_file_is_downloaded_once(publish, server):
    publish(GO, GO_TEXT).write_text(GO_TEXT + "! other bytes, same release\n")
    assert inme.load("go").ids == inme.load(["go"]).ids == ("GO:1", "GO:2")
    assert len(server.requests) == len(data_files()) == 1
    assert (inme.load("go").source.dataset, inme.load(data_file(GO)).source.dataset) == ("go", None)


@pytest.mark.parametrize(
    ("name", "served", "cause"),
    [
        (GO, GO_TEXT.replace("2020", "2021"), "data-version"),
        (GO, GO_TEXT + "[Term]\nid: GO:3\n", "2 terms"),
        ("helis/split/test.csv", "other", "SHA-256"),
    ],
)
def test_a_wrong_download_leaves_nothing(publish, name, served, cause):
    publish(name, GO_TEXT).write_text(served)
    with pytest.raises(inme.InmeError, match=cause):
        data_file(name)
    assert data_files() == []


def test_a_file_in_an_archive(publish, server, monkeypatch):
    archive = server.folder / "all.tar.gz"
    with tarfile.open(archive, "w:gz") as tar:
        tar.add(publish(FOODON, "content"), downloads.ARCHIVED[FOODON])
    monkeypatch.setitem(downloads.ADDRESSES, FOODON, f"{server.url}/{archive.name}")
    monkeypatch.setitem(downloads.ARCHIVE_SHA256, FOODON, hashlib.sha256(archive.read_bytes()).hexdigest())
    assert data_file(FOODON).read_text() == "content"
    assert len(data_files()) == 1


def test_a_read_only_folder_is_left_alone(publish, monkeypatch):
    publish(GO, GO_TEXT)
    monkeypatch.setattr(os, "access", lambda *_: False)  # chmod would not bind root
    assert data_file(GO).is_relative_to(os.environ["INME_CACHE"])
    assert data_files() == []


def test_offline_the_error_says_what_to_put_where(offline):
    with pytest.raises(
        inme.InmeError, match=f"Save https://.*go-basic.obo as {os.environ['INME_DATA']}/{GO}"
    ):
        inme.load("go")


def test_helis_has_its_given_split_and_a_changed_copy_has_not(publish):
    foods = [f"Food_{number}" for number in range(10)]
    files = {
        "split/classes.txt": "@Food\n@Lysine\n",
        "split/individuals.txt": "".join(f"@{name}\n" for name in [*foods, "Lysine_1", "Apple"]),
        "split/annotations.txt": "@Apple @id a b\n",
        "split/train.csv": "".join(f"@{food},@Food,1\n@{food},@Lysine,0\n" for food in foods[1:]),
        "split/valid.csv": "@Food_0,@Food\n",
        "split/test.csv": "@Lysine_1,@Lysine\n@Apple,@Food\n",
        "train_projection/entity2id.csv": "@Apple\t0\n@Lysine_1\t1\n@Food\t2\n3.5\t3\n",
        "train_projection/relation2id.csv": "@has\t0\nurn:direct_type\t1\n@mass\t2\n",
        "train_projection/train2id.csv": "0\t0\t1\n0\t1\t2\n0\t2\t3\n",
    }
    for name, text in files.items():
        publish(f"helis/{name}", text.replace("@", HELIS))
    helis = inme.load("helis")
    assert (len(helis.memberships), len(helis.assertions), len(helis.data_assertions)) == (12, 1, 1)
    split = split_of(helis, seed=3)
    assert (len(split.train), split.test) == (9, ((HELIS + "Apple", HELIS + "Food"),))
    assert len(split.training.memberships) == 9
    assert len(split_of(helis.without(split.test)).train) == 7


def test_edam_needs_no_download(offline):
    edam = inme.load("edam")
    assert (len(edam.classes), len(edam.subsumptions), len(edam.deprecated)) == (2358, 3434, 1114)
