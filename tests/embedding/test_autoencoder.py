import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from inme import Ontology, embed
from inme.embedding.matrix import autoencoder
from inme.embedding.matrix.autoencoder import gradients, train_autoencoder, word_vectors
from inme.embedding.matrix.plain_autoencoder import Weights, dense_loss, initial_weights
from inme.embedding.matrix.plain_averaging import plain_averages
from inme.embedding.matrix.plain_matrices import plain_inverted_index
from inme.ontology.toy import toy


def plain_gradients(weights, dense):
    tracked = Weights(*(weight.clone().requires_grad_() for weight in weights))
    loss = dense_loss(tracked, torch.tensor(dense, dtype=torch.float32)) * dense.size
    loss.backward()
    return loss.item(), [weight.grad for weight in tracked]


@given(st.integers(1, 9), st.integers(1, 9), st.floats(0, 1), st.integers(0, 99))
def test_one_group_gives_the_exact_gradient(rows, columns, density, seed):
    random = np.random.default_rng(seed)
    dense, weights = random.random((rows, columns)) < density, initial_weights(columns, 3, random)
    loss, slopes = gradients(weights, csr_array(dense), torch.ones(columns))
    plain_loss, plain_slopes = plain_gradients(weights, dense)
    assert loss == pytest.approx(plain_loss, rel=1e-4)
    torch.testing.assert_close(list(slopes), plain_slopes, atol=1e-4, rtol=1e-4)


@given(st.integers(1, 7), st.integers(2, 4), st.integers(0, 99))
def test_sampled_gradients_average_to_the_exact_one(rows, groups, seed):
    random = np.random.default_rng(seed)
    dense, weights = random.random((rows, 12)) < 0.3, initial_weights(12, 3, random)
    total = [torch.zeros_like(weight) for weight in weights]
    # Turning the columns lets every group of rows meet every group of columns once.
    for shift in range(0, 12, 12 // groups):
        turned = Weights(*(weight if weight is weights.b_in else weight.roll(shift, 0) for weight in weights))
        _, slopes = gradients(turned, csr_array(np.roll(dense, shift, 1)), torch.ones(12), groups)
        for part, slope in zip(total, slopes, strict=True):
            part += (slope if slope is slopes.b_in else slope.roll(-shift, 0)) / groups
    torch.testing.assert_close(total, plain_gradients(weights, dense)[1], atol=1e-4, rtol=1e-4)


def test_merged_and_padded_columns_give_the_loss_of_the_whole_matrix(monkeypatch):
    monkeypatch.setattr(autoencoder, "BATCHES", 1)
    dense = np.repeat(np.random.default_rng(0).random((20, 7)) < 0.3, [1, 5, 1, 2, 1, 9, 1], axis=1)
    rows = torch.tensor(dense, dtype=torch.float32)
    before, after = (train_autoencoder(csr_array(dense), 3, epochs, rate=0.01) for epochs in (4, 5))
    assert dense_loss(Weights(*(w.cpu() for w in before.weights)), rows) == pytest.approx(
        after.losses[-1], rel=1e-4
    )

    monkeypatch.setattr(autoencoder, "GROUP_WIDTH", 2)
    hidden, _, weights = train_autoencoder(csr_array(dense), 3, 5, rate=0.01)
    np.testing.assert_allclose(word_vectors(weights, csr_array(dense)).cpu(), hidden, atol=1e-5)


def test_a_word_shared_by_thousands_of_equal_entities_keeps_a_vector():
    kinds = ["Lysine", "Glycine", "Recipe", "Sodium"]
    ontology = Ontology.of(
        memberships=[(f"urn:{kind}_{i}", f"urn:{kind}") for kind in kinds for i in range(2000)]
    )
    assert embed(ontology).matrix.any(axis=1).all()


def test_a_silent_word_can_be_pushed_back_up():
    weights = initial_weights(2, 3, np.random.default_rng(0))
    weights = weights._replace(b_in=torch.tensor([-9.0, -5.0, -9.0]), w_out=torch.ones(2, 3))
    everywhere = csr_array(np.ones((1, 2), bool))
    assert not gradients(weights, everywhere, torch.ones(2))[1].b_in.any()
    assert gradients(weights, everywhere, torch.ones(2), revive=True)[1].b_in.sign().tolist() == [0, -1, 0]


def test_the_vectors_do_not_depend_on_the_number_of_threads(monkeypatch):
    matrix, threads, found = (
        csr_array(np.random.default_rng(0).random((700, 900)) < 0.1),
        torch.get_num_threads(),
        [],
    )
    for cores in (1, 2):
        monkeypatch.setattr(autoencoder, "cores", lambda cores=cores: cores)
        torch.set_num_threads(cores)
        found.append(train_autoencoder(matrix, 50, 2, rate=0.01).hidden)
    torch.set_num_threads(threads)
    assert np.array_equal(*found)


def test_plain_training_is_that_of_two_linear_layers():
    words, matrix = plain_inverted_index(toy())
    rows, start = torch.tensor(matrix.toarray()).float(), initial_weights(14, 3, np.random.default_rng(0))
    layers = torch.nn.Sequential(torch.nn.Linear(14, 3), torch.nn.ReLU(), torch.nn.Linear(3, 14))
    layers.load_state_dict(dict(zip(layers.state_dict(), [start.w_in.T, *start[1:]], strict=True)))
    optimiser = torch.optim.Adam(layers.parameters(), 0.01)
    for _ in range(20):
        optimiser.zero_grad()
        torch.nn.BCELoss()(layers(rows).sigmoid(), rows).backward()
        optimiser.step()
    expected = plain_averages(toy(), words, layers[:2](rows).detach().numpy())
    for training in ("plain", "fast"):
        found = embed(toy(), dim=3, settings=f"training={training} epochs=20 rate=0.01").matrix
        assert np.allclose(found, expected, atol=1e-4) == (training == "plain")


def test_the_vectors_do_not_depend_on_the_size_of_the_blocks(monkeypatch):
    matrix = csr_array(np.random.default_rng(0).random((300, 2100)) < 0.02)
    whole = train_autoencoder(matrix, 20, 2, rate=0.01)
    monkeypatch.setattr(autoencoder, "BLOCK", 1)
    in_blocks = train_autoencoder(matrix, 20, 2, rate=0.01)
    np.testing.assert_allclose(in_blocks.hidden, whole.hidden, atol=1e-5)
    assert in_blocks.losses == pytest.approx(whole.losses)
