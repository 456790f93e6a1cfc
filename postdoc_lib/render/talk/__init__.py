"""Slides as a PPTX whose text and pictures stand in the placeholders of real layouts."""

from postdoc_lib.render.talk.template import measure_template, open_template
from postdoc_lib.render.talk.theme import themed_deck
from postdoc_lib.render.talk.writer import fill_deck

__all__ = ["fill_deck", "measure_template", "open_template", "themed_deck"]
