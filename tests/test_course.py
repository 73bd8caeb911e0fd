"""The course that the tour names hangs together, and the site holds every notebook."""

import json
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

RUNNER = runpy.run_path(str(Path(__file__).with_name("notebooks.py")))
NBS, NOTEBOOKS, solution_code = RUNNER["NBS"], RUNNER["NOTEBOOKS"], RUNNER["solution_code"]
TOUR = NBS / "index.ipynb"


def prose(path):
    return "\n".join(text for kind, text in RUNNER["cells_of"](path) if kind == "markdown")


ROWS = re.findall(r"^\| (\d+) \| \[.+?\]\((.+?)\)", prose(TOUR), re.MULTILINE)
LESSONS = [NBS / link for _, link in ROWS]
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)


def test_the_tour_numbers_the_lessons_in_order():
    assert [int(number) for number, _ in ROWS] == list(range(1, len(set(LESSONS)) + 1))
    assert len(LESSONS) > 10


@each_lesson
def test_a_lesson_links_to_the_previous_and_the_next(lesson):
    ending = r"Lesson (\d+) of .* Previous: \[.+\]\(([^#)]+).* Next: \[.+\]\(([^#)]+).*\Z"
    number, *links = re.search(ending, prose(lesson)).groups()
    before, this, after = [TOUR, *LESSONS, TOUR][int(number) - 1 : int(number) + 2]
    assert this == lesson
    assert [(lesson.parent / link).resolve() for link in links] == [before, after]


@each_lesson
def test_a_lesson_has_a_picture_and_an_exercise_whose_solution_checks_itself(lesson):
    outputs = [
        output for cell in json.loads(lesson.read_bytes())["cells"] for output in cell.get("outputs", [])
    ]
    assert any("image/png" in output.get("data", {}) for output in outputs)
    assert not any(output["output_type"] == "error" or output.get("name") == "stderr" for output in outputs)
    assert "## Exercise" in prose(lesson)
    assert "assert" in "".join(solution_code(prose(lesson)))


@each_lesson
def test_a_lesson_imports_from_no_later_lesson(lesson):
    later = LESSONS[LESSONS.index(lesson) + 1 :]
    if lesson.stem == "annotated_inme":  # it draws with t-SNE, and says that the lesson follows
        later = later[1:]
    modules = [
        name for path in later for name in re.findall(r"default_exp ([\w.]+)", path.read_text("utf-8"))
    ]
    assert [name for name in modules if f"from inme.{name} import" in lesson.read_text("utf-8")] == []


def test_inme_can_be_written_in_under_fifty_lines():
    [code] = solution_code(prose(NBS / "annotated_inme.ipynb"))
    assert len(code.splitlines()) < 50


def test_links_in_the_notebooks_lead_somewhere():
    links = [(path, link) for path in NOTEBOOKS for link in re.findall(r"\]\(([^):#]+\.ipynb)", prose(path))]
    assert [(path.name, link) for path, link in links if not (path.parent / link).exists()] == []


def test_the_site_lists_every_notebook_and_the_course_in_order():
    sidebar = yaml.safe_load((NBS / "_quarto.yml").read_text())["website"]["sidebar"]["contents"]
    sections = {entry["section"]: entry["contents"] for entry in sidebar if isinstance(entry, dict)}
    assert [NBS / name for name in sections["The course"]] == LESSONS
    patterns = re.findall(r"[\w*/]+\.ipynb", json.dumps(sidebar))
    assert {path for pattern in patterns for path in NBS.glob(pattern)} >= set(NOTEBOOKS)


def test_a_wrong_solution_fails_its_notebook(tmp_path):
    def passes(claim):
        solution = f"<details><summary>Solution</summary>\n\n```python\nassert {claim}\n```\n</details>"
        cells = [{"cell_type": "code", "source": "x = 1"}, {"cell_type": "markdown", "source": solution}]
        (path := tmp_path / "lesson.ipynb").write_text(json.dumps({"cells": cells}))
        return subprocess.run([sys.executable, RUNNER["__file__"], path], capture_output=True).returncode == 0

    assert passes("x == 1") and not passes("x == 2")
