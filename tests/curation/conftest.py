import pytest

from inme.boosted import scorer


@pytest.fixture(autouse=True)
def few_rounds(monkeypatch):
    """Ontologies this small grow no trees, so more practice would only take time."""
    monkeypatch.setattr(scorer, "MOST_MASKINGS", 4)
