import os
from concurrent.futures import ThreadPoolExecutor

from inme.core import cache
from inme.core.cache import cache_folder, cached

LARGE = os.urandom(100_000)  # large enough to get a file of its own


def test_a_damaged_entry_is_computed_again():
    cached(("key",), lambda: LARGE)
    [entry] = cache_folder().rglob("*.val")
    damaged = bytearray(entry.read_bytes())
    damaged[5000] ^= 1
    entry.write_bytes(damaged)
    assert cached(("key",), lambda: "again") == "again"
    assert cached(("key",), lambda: "not again") == "again"


def test_a_damaged_index_costs_only_time(caplog):
    cached(("key",), lambda: 1)
    (cache_folder() / "stages" / "cache.db").write_bytes(b"not a database" * 100)
    assert cached(("key",), lambda: 2) == 2
    assert "INME_CACHE" in caplog.text


def test_an_unusable_folder_costs_only_time(monkeypatch, tmp_path, caplog):
    (tmp_path / "file").touch()
    monkeypatch.setenv("INME_CACHE", str(tmp_path / "file" / "cache"))
    assert cached(("key",), lambda: 1) == 1
    assert "Cannot use the cache" in caplog.text


def test_runs_can_share_a_cache():
    with ThreadPoolExecutor(4) as pool:
        values = list(pool.map(lambda i: cached((i % 3,), lambda: (i % 3, LARGE)), range(24)))
    assert values == [(i % 3, LARGE) for i in range(24)]


def test_the_cache_keeps_to_its_size_limit(monkeypatch):
    monkeypatch.setattr(cache, "SIZE_LIMIT", 500_000)
    for key in range(30):
        cached((key,), lambda: LARGE)
    assert sum(file.stat().st_size for file in cache_folder().rglob("*.val")) <= 500_000
