"""How faithful is the map's layout, and how fast does it zoom?

    python benchmarks/map.py layout go           our t-SNE beside openTSNE's
    python benchmarks/map.py zoom map.html ...   CPU seconds of all Chromium's processes

A layout is judged by the share of the nearest neighbours of 2,000 classes that it keeps.
Three gestures of four turns of the wheel go from the whole map to the labels of single classes. Each turn is
drawn before the next. A headless browser draws without a GPU, so this is the worst case.
"""

import shutil
import sys
import time
from pathlib import Path

import numpy as np
import psutil
from playwright.sync_api import sync_playwright
from sklearn.neighbors import NearestNeighbors

import inme
from inme.core.arrays import distinct_rows
from inme.report.fast_tsne import fast_tsne
from inme.report.plain_tsne import PERPLEXITY, plain_tsne

GESTURES, TURNS = 3, 4
DRAWN = "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


def cpu_seconds() -> float:
    return sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children(recursive=True))


def settle(page) -> None:
    for _ in range(2):
        page.wait_for_timeout(300)
        page.evaluate(DRAWN)


def layout(onto: str) -> None:
    def nearest(points):
        return NearestNeighbors().fit(points).kneighbors(points[sample], 101, return_distance=False)[:, 1:]

    matrix = distinct_rows(inme.cluster(onto).matrix)[0]
    sample = np.random.default_rng(0).choice(len(matrix), min(2000, len(matrix)), replace=False)
    true = nearest(matrix)
    for method in (fast_tsne, plain_tsne):
        start = time.process_time()
        points = method(matrix, PERPLEXITY)
        seconds, found = time.process_time() - start, nearest(points)
        kept = {k: (found[:, :k, None] == true[:, None, :k]).any(axis=2).mean() for k in (10, 30, 100)}
        print(
            f"{method.__name__}: {seconds:.1f} CPU s",
            *(f"{share:.3f} of {k}" for k, share in kept.items()),
            sep=", ",
        )


def zoom(*paths: str) -> None:
    with sync_playwright() as playwright:
        for path in paths:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1280, "height": 800})
            page.goto(Path(path).resolve().as_uri())
            page.locator("li button").first.wait_for(timeout=120_000)
            page.mouse.move(800, 400)
            settle(page)
            start = cpu_seconds()
            for _ in range(GESTURES):
                for _ in range(TURNS):
                    page.mouse.wheel(0, -150)
                    page.evaluate(DRAWN)
                settle(page)
            print(f"{path}: {(cpu_seconds() - start) / GESTURES / TURNS:.3f} s for a turn of the wheel")
            browser.close()


if __name__ == "__main__":
    {"layout": layout, "zoom": zoom}[sys.argv[1]](*sys.argv[2:])
