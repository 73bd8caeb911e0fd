import json
from importlib.util import find_spec

import pytest
from click.testing import CliRunner

from inme.commands.main import main
from inme.embedding.geometric.knowledge_graph import TripleModel
from inme.embedding.models import MODELS
from inme.embedding.profiles import Profiled


def inme(*arguments):
    return CliRunner().invoke(main, arguments)


def test_every_model_is_listed_with_its_own_description():
    models = json.loads(inme("models", "--json").stdout)
    assert list(models) == list(MODELS)
    assert len({model["description"] for model in models.values()}) == len(MODELS)
    assert [line.split()[0] for line in inme("models").stdout.splitlines()[: len(MODELS)]] == list(MODELS)


def test_an_unknown_model_lists_the_choices():
    result = inme("models", "owl2vec*")
    assert result.exit_code == 1 and "Choose from: inme" in result.stderr


@pytest.mark.parametrize("name", [name for name, model in MODELS.items() if isinstance(model, Profiled)])
def test_a_record_holds_the_profile_and_its_values(name):
    if isinstance(MODELS[name], TripleModel) and not find_spec("pykeen"):
        pytest.skip("needs the baselines extra")
    changes = ["--set", "profile=paper", "--set", "epochs=1", "--set", "trees=3"]
    record = json.loads(inme("eval", "toy", "--model", name, "--dim", "4", *changes, "--json").stdout)
    listed = json.loads(inme("models", name, "--json").stdout)[name]["settings"]["paper"]
    assert record["settings"][name] == listed | {"epochs": 1}
    assert listed["profile"] == "paper" and None not in listed.values()


@pytest.mark.parametrize(
    "model, settings",
    [
        ("inme+pro,word2vec", []),
        ("come+pro,owl2vec", []),
        ("word2vec", ["--set", "vector=iri"]),
        ("word2vec", ["--set", "vector=iri", "--set", "axioms=logical"]),
    ],
)
def test_the_papers_variants_run(model, settings):
    result = inme("eval", "toy", "--model", model, "--dim", "4", "--set", "trees=3", *settings, "--json")
    assert 0 < json.loads(result.stdout)["metrics"]["paper"]["mrr"] <= 1
