import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import inme
from inme.ontology.vocabulary import LABEL
from inme.report import cluster_map as module
from inme.report.cluster_plots import components, plot_components

BROWSER = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
HOSTILE = [
    "</script><script>window.hacked = 1</script> <!-- <script>",
    '<img src="missing.png" onerror="window.hacked = 1"> <b>bold</b> &amp;',
    "_$$\\frac{$$ @label {data} `${1}` \"'",
]
NAMED = "const named = name => Bokeh.documents[0].get_model_by_name(name);"


@pytest.fixture
def clustering():
    pairs = [(f"urn:{root}:{child}", f"urn:{root}") for root in range(3) for child in range(6)]
    labels = [(child, LABEL, f"leaf {'abcdef'[int(child[-1])]}") for child, _ in pairs]
    labels += [(f"urn:{root}", LABEL, text) for root, text in enumerate(HOSTILE)]
    ontology = inme.Ontology.of(HOSTILE[1], subsumptions=pairs, annotations=labels)
    return inme.cluster(ontology, 3, settings="hierarchy_weight=2")


@pytest.mark.skipif(not BROWSER, reason="no Chromium or Chrome on PATH")
def test_the_map_works_offline_and_labels_stay_text(clustering, tmp_path):
    file = tmp_path / "map.html"
    file.write_text(inme.cluster_map(clustering)._repr_html_(), "utf-8")  # the page, framed as in a notebook
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=BROWSER, args=["--disable-quic"]).new_page(
            offline=True
        )
        requests, faults = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.goto(file.as_uri())
        frame = page.frames[-1]
        frame.get_by_text("3 clusters.").wait_for()
        assert frame.locator("h1").text_content() == f"{HOSTILE[1]}: 21 classes"
        assert {text.partition("cluster ")[0] for text in frame.locator("li").all_text_contents()} == set(
            HOSTILE
        )

        def width():
            return frame.evaluate(f"() => {{ {NAMED} return named('figure').x_range.span }}")

        whole = width()
        frame.get_by_role("searchbox").fill("ONERROR bold")
        expect(frame.get_by_role("status")).to_have_text("1 cluster, 1 class")
        frame.locator("li button").last.click()  # centres the class
        canvas = frame.locator(".bk-events")
        box = canvas.bounding_box()
        page.mouse.move(box["x"] + box["width"] / 2 - 40, box["y"] + box["height"] / 2)
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
        frame.locator(".bk-tooltip-row-value").get_by_text(HOSTILE[1], exact=True).first.wait_for()
        assert (near := width()) < whole
        page.mouse.wheel(0, -200)
        frame.wait_for_function(f"() => {{ {NAMED} return named('figure').x_range.span < {near} }}")
        assert frame.evaluate(f"() => {{ {NAMED} return named('names').data.text.length }}") > 0

        assert frame.evaluate("window.hacked") is None and frame.locator("img, b").count() == 0
        assert [url for url in requests if not url.startswith(("data:", "blob:"))] == [file.as_uri()]
        assert not faults


def test_a_large_ontology_is_sampled_and_says_so(clustering, monkeypatch):
    monkeypatch.setattr(module, "MOST_POINTS", 3)
    page = inme.cluster_map(clustering).html
    assert "a sample of 3 of 21 classes" in page and page.count('"urn:') == 3


def test_legends_show_labels_as_they_are(clustering):
    figure = plot_components(components(clustering))
    figure.canvas.draw()
    assert any(text.get_text().startswith("_$$\\frac{") for text in figure.axes[0].get_legend().get_texts())


def test_one_class_can_be_drawn():
    clustering = inme.cluster(inme.Ontology.of(classes=["urn:only"]), dim=1)
    assert components(clustering)[["x", "y"]].to_numpy().tolist() == [[0, 0]]
    assert '"name":"only"' in inme.cluster_map(clustering).html
