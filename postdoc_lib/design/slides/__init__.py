"""Places a talk's text and figures on slides, from measured text."""

from postdoc_lib.design.slides.placing import SlideDesigner

__all__ = ["SlideDesigner"]
