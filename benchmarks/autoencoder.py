"""How soon does the autoencoder reach the loss of a plain dense torch loop?

    python benchmarks/autoencoder.py go 10
    python benchmarks/autoencoder.py foodon 60

The number is the plain loop's epochs (Adam at 0.001, batches of 256 words). Both sides run on one
thread and are timed in CPU seconds. The loss is equation 5 over the whole matrix, with nothing sampled.
"""

import sys
import time

import numpy as np
import torch

import inme
from inme.embedding.matrix.autoencoder import train_autoencoder
from inme.embedding.matrix.models import InME
from inme.embedding.matrix.plain_autoencoder import BATCH, dense_loss, plain_autoencoder
from inme.embedding.models import DEFAULT_DIM


@torch.no_grad()
def whole_loss(weights, matrix):
    starts, numbers = range(0, matrix.shape[0], BATCH), matrix.astype(np.float32)
    batches = (torch.from_numpy(numbers[start : start + BATCH].toarray()) for start in starts)
    return sum(dense_loss(weights, rows).item() * len(rows) for rows in batches) / matrix.shape[0]


def main(onto, plain_epochs):
    torch.set_num_threads(1)
    model = InME()
    matrix = model.word_matrix(inme.load(onto)).matrix
    start = time.process_time()
    weights = plain_autoencoder(matrix, DEFAULT_DIM, int(plain_epochs), rate=0.001).weights
    plain_seconds = time.process_time() - start
    target = whole_loss(weights, matrix)
    print(
        f"{onto}: plain loop, {plain_epochs} epochs: loss {target:.5f} in {plain_seconds:.1f} s", flush=True
    )

    for epochs in (15, 30, 60, 120):
        start = time.process_time()
        weights = train_autoencoder(matrix, DEFAULT_DIM, epochs, model.rate).weights
        seconds = time.process_time() - start
        loss = whole_loss(weights, matrix)
        print(f"{onto}: inme, {epochs} epochs: loss {loss:.5f} in {seconds:.1f} s", flush=True)
        if loss <= target:
            print(f"{plain_seconds / seconds:.1f}x sooner")
            return
    print("The plain loop's loss was not reached.")


if __name__ == "__main__":
    main(*sys.argv[1:])
