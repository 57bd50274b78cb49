"""Hand each exercise's key or grader to the page, whose scripts give it a box to answer in."""

from dataclasses import asdict

from docutils import nodes
from sphinx.application import Sphinx

from nonvacuous_sphinx.book import find
from nonvacuous_sphinx.html_site import Context, after_page, before_page, json_element
from nonvacuous_sphinx.inpage.runtime import digest


def _name_exercises(app: Sphinx, page: nodes.document, docname: str) -> None:
    """A reader's progress is kept under the name, so it outlives any change but to the answer."""
    marked: dict[str, dict[str, object]] = {}
    for exercise in (node for node in find(page, nodes.container) if "keys" in node):
        boxes = find(exercise, nodes.literal_block)
        problem = next((box["problem"] for box in boxes if "problem" in box), None)
        if (keys := exercise["keys"]) or problem:
            asked = problem["starter"] if problem else repr([(it.label, it.right) for it in keys])
            name = f"exercise-{digest(asked.encode())}"
            while name in marked:
                name += "-again"
            exercise["classes"].append(name)
            marked[name] = {"keys": list(map(asdict, keys)), "problem": problem}
    page["marked exercises"] = marked


def _add_to_page(app: Sphinx, page: nodes.document, docname: str, context: Context) -> None:
    if marked := page["marked exercises"]:
        context["body"] += json_element('id="page-exercises"', marked)
        for script in ("marking.js", "exercises.js"):
            app.add_js_file(f"inpage/{script}", priority=630, loading_method="defer")


def setup(app: Sphinx) -> None:
    """Every page shows the reader's progress."""
    app.add_css_file("inpage/inpage.css", priority=820)
    app.add_js_file("inpage/progress.js", priority=610, loading_method="defer")
    before_page(app, _name_exercises)
    after_page(app, _add_to_page)
