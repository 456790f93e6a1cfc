"""Write a poster's text from the paper's own sentences, without a language model."""

from postdoc_lib.write.draft import Wishes, write_draft
from postdoc_lib.write.panels.pictures import showable_figures
from postdoc_lib.write.sentences.candidates import Candidate, find_candidates

__all__ = ["Candidate", "Wishes", "find_candidates", "showable_figures", "write_draft"]
