import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_folders(tmp_path_factory, monkeypatch):
    """Keep every test away from the user's cache and data."""
    monkeypatch.setenv("INME_CACHE", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.setenv("INME_DATA", str(tmp_path_factory.mktemp("data")))
