"""One turn of a tab's loop: load the model, parse the tap, update, and draw the view."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from jinja2 import Environment

from scorer import CribbageError
from webapp.errors import InputError
from webapp.page.messages import Message
from webapp.page.request import Reply, Request
from webapp.page.stored import TextsNeededError
from webapp.page.view import View

Model = TypeVar("Model")

_SENT_BY_CAMERA = ("camera-settled", "camera-table")  # Nobody tapped these, so nobody is told.
_STALE_TAP = "That tap was not used, because the screen had changed. Look, and tap again."


@dataclass(frozen=True)
class Outcome(Generic[Model]):
    """What `update` returns: the next model, and anything to tell the player this once."""

    model: Model
    notice: str = ""
    problem: str = ""  # shown as a warning, such as why a photo was of no use
    # `load` gives these texts to store, even with no tap, where it has migrated what was stored.
    migrated: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Tab(Generic[Model]):
    """A tab, as the functions that make its loop.

    `update` raises CribbageError or InputError only for what a player typed or chose as a file.
    """

    name: str
    load: Callable[[Request], Outcome[Model]]
    update: Callable[[Model, Message], Outcome[Model]]
    view: Callable[[Model], View]
    url: Callable[[Model], str]
    # Gives the texts that the browser is to keep, from the models before and after a tap.
    save: Callable[[Model, Model], dict[str, str]] | None = None

    @property
    def is_kept_by_browser(self) -> bool:
        """Whether the model is in the browser's storage, and not wholly in the address."""
        return self.save is not None


def not_offered(message: Message) -> AssertionError:
    """Make the error for a screen that offers a message which its `update` does not handle."""
    return AssertionError(f"This screen does not handle {message!r}.")


def parse(request: Request, view: View) -> Message | None:
    """Find the message that was tapped, or None if the tap was meant for another screen."""
    message = next((offered for offered in view.offered if offered.code == request.tap), None)
    if message is None:
        return None
    same_screen = request.form.get("screen_token", view.screen_token) == view.screen_token
    if same_screen or message.works_on_any_screen:
        return message.completed_from(request)
    return None


def respond(tab: Tab[Model], request: Request, templates: Environment) -> Reply:
    """Answer one request. A refused tap leaves the model as it was, and says why."""
    try:
        return _respond(tab, request, templates)
    except TextsNeededError as error:
        return Reply(html="", url="", store={}, needs=tuple(error.names))


def _respond(tab: Tab[Model], request: Request, templates: Environment) -> Reply:
    outcome = tab.load(request)
    view = tab.view(outcome.model)
    store = dict(outcome.migrated)
    refused, field_in_error = "", ""
    if request.tap:
        before = outcome.model
        try:
            if message := parse(request, view):
                outcome = tab.update(before, message)
                view = tab.view(outcome.model)
                store = tab.save(before, outcome.model) if tab.save else {}
            elif request.tap not in _SENT_BY_CAMERA:
                refused = _STALE_TAP
        except (CribbageError, InputError) as error:
            outcome, refused = Outcome(before), str(error)
            if isinstance(error, InputError):
                field_in_error = error.field or ""
    url, problem = tab.url(outcome.model), refused or outcome.problem
    html = templates.get_template(view.template).render(
        view.values,
        buttons=view.buttons,
        screen_name=view.template.removesuffix(".html"),
        photo_copy=request.photo_copy,
        screen_token=view.screen_token,
        tab=tab.name,
        url=url,
        notice=outcome.notice,
        problem=problem,
        field_in_error=field_in_error,
        entered=request.form if refused else {},
    )
    return Reply(html, url, store, refused, problem, was_stale=refused == _STALE_TAP)
