"""Chooses what fits on a poster and places it, from measured text."""

from postdoc_lib.design.checks import Statistics, check, statistics
from postdoc_lib.design.fitting import fit
from postdoc_lib.design.layout import lay_out, validate
from postdoc_lib.design.theme import theme_names

__all__ = ["Statistics", "check", "fit", "lay_out", "statistics", "theme_names", "validate"]
