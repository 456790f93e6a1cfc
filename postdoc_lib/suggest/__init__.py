"""Suggest a poster's font and colours from its title."""

from postdoc_lib.suggest.accents import accent
from postdoc_lib.suggest.backgrounds import background
from postdoc_lib.suggest.fonts import font
from postdoc_lib.suggest.palettes import Scheme, palette, published_scheme, text_on

__all__ = ["Scheme", "accent", "background", "font", "palette", "published_scheme", "text_on"]
