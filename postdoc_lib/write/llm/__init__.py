"""Have a language model reword the selected sentences, and keep only what they support."""

from postdoc_lib.write.llm.endpoint import Endpoint
from postdoc_lib.write.llm.rewriting import rewrite

__all__ = ["Endpoint", "rewrite"]
