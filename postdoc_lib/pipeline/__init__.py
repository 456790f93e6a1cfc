"""The only place where stages meet: a module for each product."""
from postdoc_lib.pipeline.poster import draft_poster  # noqa: F401
