"""Write a talk of a given number of slides from the paper's own sentences and figures."""

from postdoc_lib.write.talk.deck import write_talk

__all__ = ["write_talk"]
