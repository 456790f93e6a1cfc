"""Write a poster's text from the paper's own sentences, without a language model."""

from postdoc_lib.write.draft import write_draft
from postdoc_lib.write.pictures import showable_figures
from postdoc_lib.write.statements import Statement, find_statements

__all__ = ["Statement", "find_statements", "showable_figures", "write_draft"]
