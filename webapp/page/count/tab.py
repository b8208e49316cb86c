"""The Count tab's loop."""

from webapp.page.count.link import model_url, parse_link
from webapp.page.count.screens import view
from webapp.page.count.update import update
from webapp.page.loop import Outcome, Tab

COUNT = Tab("count", lambda request: Outcome(parse_link(request.query)), update, view, model_url)
