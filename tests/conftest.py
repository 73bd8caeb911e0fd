import shutil

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The slowest files go first, so that neither worker is left waiting at the end."""
    items.sort(key=lambda item: item.path.name not in ("test_figures.py", "test_wheel.py", "test_faults.py"))


@pytest.fixture(autouse=True)
def private_folders(tmp_path_factory, monkeypatch):
    """Keep every test away from the user's cache and data."""
    monkeypatch.setenv("INME_CACHE", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.setenv("INME_DATA", str(tmp_path_factory.mktemp("data")))


@pytest.fixture(scope="module")
def browser():
    """Playwright's event loop would disturb other modules' notebooks, so it ends with the module."""
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not path:
        pytest.skip("no Chromium or Chrome on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-quic"])
