"""Time the map in Chromium: the milliseconds that a frame takes while zooming in and out.

    inme cluster go --html map.html
    python benchmarks/map.py map.html [other.html ...]

A frame is timed from the change of the view until its pixels can be read. The pause is the work that follows
the last frame of a gesture: placing the labels, and drawing once more.
"""

import shutil
import sys
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

ZOOM = """async () => {
  const figure = Bokeh.documents[0].get_model_by_name("figure"), view = Bokeh.index.get_one(figure);
  const ranges = [figure.x_range, figure.y_range].map(range => [range, range.start, range.end]);
  const paint = view.paint.bind(view), sleep = time => new Promise(resolve => setTimeout(resolve, time));
  let painted = () => {}, spent = 0;
  view.paint = () => {
    const start = performance.now();
    paint();
    view.canvas_view.primary.ctx.getImageData(0, 0, 1, 1);
    spent += performance.now() - start;
    painted();
  };
  const frames = [], pauses = [];
  for (const gesture of [[0.9, 0.7, 0.5], [0.3, 0.2, 0.1], [0.08, 0.06, 0.04], [0.2, 0.6, 1]]) {
    for (const share of gesture) {
      spent = 0;
      for (const [range, start, end] of ranges) {
        const margin = (1 - share) * (end - start) / 2;
        range.setv({start: start + margin, end: end - margin});
      }
      await new Promise(resolve => painted = resolve);
      frames.push(spent);
    }
    spent = 0;
    for (let turn = 0; turn < 5; turn++) await sleep(100);
    pauses.push(spent);
  }
  return [frames, pauses];
}"""

if __name__ == "__main__":
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for path in sys.argv[1:]:
            page = browser.new_page(viewport={"width": 1280, "height": 800})
            page.goto(Path(path).resolve().as_uri())
            page.locator("li button").first.wait_for(timeout=120_000)
            page.wait_for_timeout(1000)
            frames, pauses = page.evaluate(ZOOM)
            print(f"{path}: {median(frames):.0f} ms a frame, {median(pauses):.0f} ms after a gesture")
            page.close()
