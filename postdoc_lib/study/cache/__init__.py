"""Results on disk, each under a digest of everything that produced it."""

from postdoc_lib.study.cache.code import code_digest
from postdoc_lib.study.cache.entries import cached, entry, remember, writing
from postdoc_lib.study.cache.keys import digest

__all__ = ["cached", "code_digest", "digest", "entry", "remember", "writing"]
