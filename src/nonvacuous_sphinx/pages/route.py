"""The short route: its table, each chapter's place on it, the Next button, and side trips."""

from html import escape

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from nonvacuous_sphinx.book import chapters, facts, on_page, short_route, side_trips
from nonvacuous_sphinx.html_site import Context, after_page
from nonvacuous_sphinx.pages.generated import fill, link, table
from nonvacuous_sphinx.pages.listings import add_listing, numbered_title
from nonvacuous_sphinx.pages.reading_time import duration, main_text

LEGEND = '<p class="side-trip-legend">* a side trip, off the short route</p>'
ASIDE = '<p class="route-onward generated">{words} <a href="{link}">{title}</a></p>'


def _note_time(env: BuildEnvironment, page: nodes.document) -> None:
    if env.docname in chapters(env):
        facts(env, "minutes")[env.docname] = main_text(page).minutes


def _rest_of_route(env: BuildEnvironment, docname: str) -> list[str]:
    route, order = short_route(env), chapters(env)
    return [page for page in order[order.index(docname) + 1 :] if page in route]


def _place(app: Sphinx, docname: str) -> list[nodes.Node]:
    route, later = short_route(app.env), _rest_of_route(app.env, docname)
    if docname in route:
        place, onward = f"Short route, step {route.index(docname) + 1} of {len(route)}", "next:"
    else:
        place, onward = "Side trip", "the short route goes on at"
    if not later:
        return [nodes.Text(f" · {place}")]
    following = link(app, docname, later[0], numbered_title(app.env, later[0]))
    return [nodes.Text(f" · {place}; {onward} "), following]


def _route_line(app: Sphinx, docname: str, node: nodes.Element) -> list[nodes.Node]:
    if docname not in chapters(app.env):
        return []
    time = f"About {duration(facts(app.env, 'minutes')[docname])}"
    place = _place(app, docname) if app.config.short_route else []
    return [nodes.paragraph("", time, *place, classes=["route-line", "generated"])]


def _table(app: Sphinx, docname: str, node: nodes.Element) -> list[nodes.Node]:
    # A single-page build has not read the other chapters, and leaves their times blank.
    minutes = {page: facts(app.env, "minutes").get(page, 0) for page in short_route(app.env)}
    rows: list[list[list[nodes.Node]]] = [
        [[link(app, docname, page, numbered_title(app.env, page))], [nodes.Text(duration(time))]]
        for page, time in minutes.items()
    ]
    rows.append([[nodes.Text("In all")], [nodes.Text(duration(sum(minutes.values())))]])
    route = table(["Chapter", "Reading"], rows, [73, 27])
    route["classes"].append("short-route")
    return [route]


def _star_side_trips(app: Sphinx, docname: str, template: str, context: Context, _: object) -> None:
    trips, sidebar = side_trips(app.env), context.get("furo_navigation_tree")
    if trips and sidebar:
        for trip in trips:
            address = f' href="{app.builder.get_relative_uri(docname, trip) or "#"}"'
            sidebar = sidebar.replace(address, f'{address} title="Side trip" data-side-trip')
        context["furo_navigation_tree"] = sidebar + LEGEND


def _turn_along_route(app: Sphinx, page: nodes.document, docname: str, context: Context) -> None:
    """The theme's buttons follow the sidebar, and would lead a reader off the route unawares."""

    def way_to(other: str) -> dict[str, str]:
        title = numbered_title(app.env, other) if other in order else app.config.project
        return {"link": app.builder.get_relative_uri(docname, other), "title": escape(title)}

    order, route = chapters(app.env), short_route(app.env)
    if not route or docname not in (app.config.root_doc, *order):
        return
    if docname == app.config.root_doc:
        context["next"] = way_to(route[0])
        return
    later, following = _rest_of_route(app.env, docname), order[order.index(docname) + 1 :]
    if docname in route:
        context["prev"] = way_to([app.config.root_doc, *route][route.index(docname)])
        context["next"] = way_to(later[0]) if later else None
        words = "Or take a side trip:" if later else "The short route ends here. The book goes on:"
        other = following
    else:
        words, other = "Back to the short route:", later
    if other and later[:1] != following[:1]:
        context["body"] += ASIDE.format(words=words, **way_to(other[0]))


def setup(app: Sphinx) -> None:
    """Add ``{short-route}``, and the line that closes ``{goals}``."""
    add_listing(app, "short-route", _table)
    fill(app, "route line", _route_line)
    on_page(app, _note_time)
    app.connect("html-page-context", _star_side_trips, priority=600)  # after furo
    after_page(app, _turn_along_route)
