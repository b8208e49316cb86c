"""The Jinja environment that draws the page's templates."""

import re
from pathlib import Path

from jinja2 import BaseLoader, Environment, FileSystemLoader
from markupsafe import Markup, escape

from scorer import Rank
from scorer.cards import AnyCard, RankOnly, parse_cards
from webapp.page import tally
from webapp.page.faces import faces_of

_TEMPLATES = Path(__file__).with_name("templates")
_RIGHT_TO_LEFT_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_RIGHT_TO_LEFT_WORDS = re.compile(f"{_RIGHT_TO_LEFT_LETTER}+(?: {_RIGHT_TO_LEFT_LETTER}+)*")
_RED_CARD = re.compile(r"\w+[♥♦]")


def isolate_names(text: object) -> Markup:
    """Escape a text, and keep a Hebrew or Arabic name from reordering the words round it."""
    return Markup(_RIGHT_TO_LEFT_WORDS.sub(r"<bdi>\g<0></bdi>", str(escape(text))))


def colour_suits(text: object) -> Markup:
    """Do as `isolate_names` does, and make each heart or diamond in the text red."""
    return Markup(_RED_CARD.sub(r'<span class="red">\g<0></span>', str(isolate_names(text))))


def spoken_name(card: AnyCard) -> str:
    """Name a card for a screen reader: "jack of hearts", or "5" for a rank alone."""
    is_number = Rank.TWO <= card.rank <= Rank.TEN
    rank = str(card.rank.value) if is_number else card.rank.name.lower()
    return rank if card.suit is None else f"{rank} of {card.suit.name.lower()}"


def template_files(host_templates: Path) -> BaseLoader:
    """Find the page's templates, and those that a host adds, such as its `about_host.html`."""
    return FileSystemLoader([_TEMPLATES, host_templates])


def opening_screen(templates: Environment, tab: str) -> str:
    """Draw what a tab shows until the script has sent the host what the browser keeps."""
    return templates.get_template("opening.html").render(tab=tab, buttons={})


def create_environment(loader: BaseLoader) -> Environment:
    environment = Environment(
        loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True, auto_reload=False
    )
    environment.globals["secure_address"] = str  # It gives "", unless the host has a better one.
    environment.filters.update(
        cards=parse_cards,
        coloured=colour_suits,
        faces=faces_of,
        found_tally=tally.found_tally,
        isolated=isolate_names,
        missed_lines=tally.missed_lines,
        peg_tally=tally.peg_tally,
        show_tally=tally.show_tally,
        rank_label=lambda card: RankOnly(card.rank).label,
        spoken=spoken_name,
    )
    return environment
