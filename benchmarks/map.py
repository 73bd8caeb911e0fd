"""Time zooming on the map in Chromium, in CPU seconds of all the browser's processes.

    inme cluster go --html map.html
    python benchmarks/map.py map.html [other.html ...]

Three gestures of four turns of the wheel go from the whole map to the labels of single classes. Each turn is
drawn before the next. A headless browser draws without a GPU, so this is the worst case.
"""

import shutil
import sys
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

GESTURES, TURNS = 3, 4
DRAWN = "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


def cpu_seconds() -> float:
    return sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children(recursive=True))


def settle(page) -> None:
    for _ in range(2):
        page.wait_for_timeout(300)
        page.evaluate(DRAWN)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        for path in sys.argv[1:]:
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
