"""The map in Chromium, framed as in a notebook. The tests share one page, which each of them resets."""

from itertools import combinations

import numpy as np
import pytest
from playwright.sync_api import expect

import inme
from inme.clustering.result import Clustering
from inme.embedding.vectors import Vectors
from inme.ontology.vocabulary import LABEL, OBO
from inme.report import cluster_map as module

WIDE, NARROW = {"width": 900, "height": 660}, {"width": 390, "height": 660}
SOILS, LAKES, BOOKS = 1, 20, 1000  # the number in the ID of each cluster's root
NAMED = "const named = name => Bokeh.documents[0].get_model_by_name(name), figure = named('figure');"


def iri(number):
    return f"{OBO}ENVO_{number:08}"


@pytest.fixture(scope="module")
def html(markup):
    """A stack of soils, a row of lakes, and a crowd of books at the edge that is too large for labels."""
    groups = {
        SOILS: [markup[0], *(f"soil {letter}" for letter in "abcdefgh")],
        LAKES: ["lake", "lakebed", "ox lake", "Crème lake", markup[1], markup[2]],
        BOOKS: ["library book of a kind that has a long name", *(f"book {n}" for n in range(449))],
    }
    rows = [(root + n, root, text) for root, texts in groups.items() for n, text in enumerate(texts)]
    ontology = inme.Ontology.of(
        markup[1],
        subsumptions=[(iri(number), iri(root)) for number, root, _ in rows if number != root],
        annotations=[(iri(number), LABEL, text) for number, _, text in rows],
    )
    books = np.random.default_rng(0).normal((100, 100), 2, (450, 2))
    points = np.array([*[(0, 0)] * 9, *((50 + 3 * n, 40) for n in range(6)), *books], np.float32)
    clustering = Clustering(Vectors(ontology, points), np.repeat([1, 2, 0], [9, 6, 450]))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(module, "tsne", lambda matrix, seed: matrix)
        return inme.cluster_map(clustering)._repr_html_()


class Map:
    def __init__(self, page):
        self.page, self.frame = page, page.frames[-1]
        self.search, self.status = self.frame.get_by_role("searchbox"), self.frame.get_by_role("status")
        self.entries, self.card = self.frame.locator("#list button"), self.frame.locator("#card")

    def read(self, expression):
        return self.frame.evaluate(f"() => {{ {NAMED} return {expression} }}")

    def wait(self, expression):
        self.frame.wait_for_function(f"() => {{ {NAMED} return {expression} }}", polling=50)

    def button(self, name):
        return self.frame.get_by_role("button", name=name, exact=True)

    def listed(self):
        return self.entries.evaluate_all("buttons => buttons.map(button => button.firstChild.data)")

    def go_to(self, query):
        self.search.fill(query)
        self.search.press("Enter")

    def on_screen(self, x, y):
        west, north, across, up, width, height = self.read(
            "[figure.x_range.start, figure.y_range.end, figure.x_range.span, figure.y_range.span,"
            " figure.inner_width, figure.inner_height]"
        )
        box = self.frame.locator("#plot").bounding_box()
        top = box["y"] + box["height"] - height  # below the toolbar
        return box["x"] + width * (x - west) / across, top + height * (north - y) / up

    def dot(self, row):
        return self.on_screen(
            *self.read(f"[...'xy'].map(key => named('classes').data_source.data[key][{row}])")
        )

    def wait_for_dot(self, row, test):
        """Until the darkest of red, green and blue at the middle of a dot passes `test`."""
        self.wait(f"""(() => {{
          const view = Bokeh.index.get_one(figure), {{x, y}} = named('classes').data_source.data;
          const place = [view.frame.x_scale.compute(x[{row}]), view.frame.y_scale.compute(y[{row}])];
          return Math.min(...view.canvas_view.primary.ctx.getImageData(...place, 1, 1).data) {test};
        }})()""")

    def labels(self):
        """The left, top, right and bottom of each label that is drawn."""
        data, boxes = self.read("named('labels').data"), {}
        for x, y, dx, dy, text, style in zip(
            *map(data.get, ["x", "y", "dx", "dy", "text", "style"]), strict=True
        ):
            width = self.frame.evaluate(
                "([font, text]) => Object.assign(document.createElement('canvas').getContext('2d'), {font})"
                ".measureText(text).width",
                [f"{style} 12px sans-serif", text],
            )
            left, middle = np.add(self.on_screen(x, y), (dx, -dy))
            boxes[text] = left, middle - 7, left + width, middle + 7
        return boxes

    def reset(self):
        self.button("Reset").click()
        self.wait("named('labels').data.text.join().match(/^library.*,lake$/)")


@pytest.fixture(scope="module")
def opened(browser, html, tmp_path_factory):
    file = tmp_path_factory.mktemp("map") / "map.html"
    file.write_text(f'<meta charset="utf-8"><body style="margin: 0">{html}', "utf-8")
    page, requests, faults = browser.new_page(offline=True, viewport=WIDE), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.goto(file.as_uri())
    page.frames[-1].get_by_text("3 clusters.").wait_for()
    return Map(page), requests, faults


@pytest.fixture
def shown(opened):
    shown, requests, faults = opened
    shown.page.set_viewport_size(WIDE)
    shown.wait("figure.inner_width > 580")
    shown.reset()
    yield shown
    assert not faults
    assert len([url for url in requests if not url.startswith(("data:", "blob:"))]) == 1  # the file itself


def test_a_cluster_lists_all_its_members(shown):
    shown.entries.first.click()
    expect(shown.status).to_contain_text("cluster 1, 450 classes")
    for left in (250, 50):
        shown.button(f"Show more ({left} left)").click()
    assert shown.listed()[:-1] == [f"book {n}" for n in range(449)]
    shown.button("Back").click()
    expect(shown.entries).to_have_count(3)


def test_a_name_on_the_map_opens_its_cluster_and_its_classes_get_labels(shown):
    left, top, right, bottom = shown.labels()["lake"]
    shown.page.mouse.click((left + right) / 2, (top + bottom) / 2)
    expect(shown.status).to_have_text("lake: cluster 3, 6 classes")
    shown.wait("named('labels').data.text.includes('lakebed')")


def test_each_class_of_a_stack_can_be_pointed_at(shown):
    shown.go_to("ENVO:00000005")
    shown.wait("named('labels').data.text[0] == 'soil d'")
    for row in range(9):
        shown.page.mouse.move(*shown.dot(row))
        expect(shown.frame.get_by_role("tooltip")).to_contain_text(f"ENVO:{SOILS + row:08}")


def test_a_click_selects_a_class_whose_id_and_iri_can_be_copied(shown):
    shown.page.mouse.click(*shown.dot(9))
    expect(shown.card.get_by_role("heading")).to_have_text("lake")
    for name, text in [("Copy ID", "ENVO:00000020"), ("Copy IRI", iri(LAKES))]:
        shown.button(name).click()
        shown.search.clear()
        shown.search.press("ControlOrMeta+V")
        expect(shown.search).to_have_value(text)


def test_search_finds_a_class_by_each_of_its_names(shown):
    for query in ["ENVO:00000020", " envo_00000020 ", iri(LAKES), f"<{iri(LAKES).replace('http', 'https')}>"]:
        shown.search.fill(query)
        assert shown.listed() == ["lake"]
    shown.search.fill("LAKE creme")
    assert shown.listed() == ["Crème lake"]
    shown.search.fill("library")  # a word in every IRI
    expect(shown.status).to_have_text("1 cluster, 1 class")


def test_search_starts_at_the_top_with_the_exact_match_and_enter_takes_it(shown):
    shown.search.fill("book")
    shown.entries.last.scroll_into_view_if_needed()
    shown.search.fill("book 1")
    assert shown.frame.locator("#list").evaluate("list => list.scrollTop") == 0
    shown.go_to("lake")
    assert shown.listed() == [
        "lake",
        "lake",
        "lakebed",
        "ox lake",
        "Crème lake",
    ]  # the class, then its cluster
    expect(shown.card).to_contain_text("ENVO:00000020")


def test_a_dot_is_drawn_and_fades_while_others_are_marked(shown):
    shown.go_to("lakebed")
    shown.wait_for_dot(9, "> 180")
    shown.reset()
    shown.wait_for_dot(9, "< 150")


def test_reset_clears_the_zoom_the_search_and_the_selection(shown):
    state = "[figure.x_range.span, named('selected').data_source.data.x.length]"
    whole, *_ = shown.read(state)
    shown.go_to("lakebed")
    near, selected = shown.read(state)
    assert near < whole and selected == 1
    shown.page.mouse.move(*shown.dot(10))
    shown.page.mouse.wheel(0, -200)
    shown.wait(f"figure.x_range.span < {near}")
    shown.reset()
    assert shown.read(state) == [whole, 0]
    expect(shown.card).to_be_hidden()
    expect(shown.search).to_be_empty()


@pytest.mark.parametrize("window", [WIDE, NARROW], ids=["wide", "narrow"])
def test_names_lie_inside_the_plot_and_apart(shown, window):
    shown.page.set_viewport_size(window)
    shown.wait(f"named('labels').data.text[0].endsWith('…') == {str(window is NARROW).lower()}")
    assert shown.read("figure.inner_width") > (380 if window is NARROW else 580)
    west, east, south, north = shown.read("[figure.x_range, figure.y_range].flatMap(r => [r.start, r.end])")
    (left, top), (right, bottom) = shown.on_screen(west, north), shown.on_screen(east, south)
    boxes = list(shown.labels().values())
    assert len(boxes) == 3
    assert all(left <= a and top <= b and c <= right and d <= bottom for a, b, c, d in boxes)
    assert not any(
        a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3] for a, b in combinations(boxes, 2)
    )


def test_labels_stay_text(shown, markup):
    assert shown.frame.locator("h1").text_content() == f"{markup[1]}: 465 classes"
    assert markup[0] in shown.listed()
    for row, text in zip([0, 13, 14], markup, strict=True):
        shown.go_to(text)
        assert shown.listed()[0] == shown.card.get_by_role("heading").text_content() == text
        shown.page.mouse.move(*shown.dot(row))
        expect(shown.frame.get_by_role("tooltip")).to_contain_text(text)
        assert shown.frame.locator("img, b").count() == 0
    assert shown.frame.evaluate("window.hacked") is None
