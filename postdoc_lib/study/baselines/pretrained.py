"""Load a Hugging Face model, by hub name or from a folder, and say which version it is."""

from pathlib import Path
from typing import Any

import torch
from huggingface_hub import hf_hub_download

from postdoc_lib.errors import PostDocError
from postdoc_lib.study.cache import digest

PRECISION = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32
"""Half precision is twice as fast on a CPU that has it, and many times slower on the others."""


def load(kind: Any, name: str, **options: Any) -> Any:
    """`kind.from_pretrained`, failing in one line."""
    from transformers import logging

    # Progress bars and load reports would fill the executed notebooks.
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        return kind.from_pretrained(name, **options)
    except (OSError, ValueError) as error:
        raise _unavailable(name, error) from error


def version(name: str) -> str:
    """The hub's commit, or a digest of the folder's files."""
    if Path(name).is_dir():
        return digest(Path(name))
    try:
        return Path(hf_hub_download(name, "config.json")).parent.name
    except (OSError, ValueError) as error:
        raise _unavailable(name, error) from error


def _unavailable(name: str, error: Exception) -> PostDocError:
    return PostDocError(
        f"{name}: could not load this model ({type(error).__name__}); "
        "name another, or run with --quick, which needs none"
    )
