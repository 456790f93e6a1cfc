"""MemSum's frozen word vectors."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pooch
import torch

from postdoc_lib.errors import PostDocError
from postdoc_lib.study.baselines import pretrained

_WORD = re.compile(r"[^\W_]+")


@dataclass(frozen=True)
class WordVectors:
    name: str
    version: str
    table: torch.Tensor
    ids: Callable[[str], list[int]]
    """The table's rows for a text."""


def glove(path: Path) -> WordVectors:
    """From a text file of a word and its numbers on each line, as in the paper."""
    try:
        with path.open(encoding="utf-8") as file:
            split = (line.rstrip().split(" ") for line in file if line.strip())
            vectors = {word: np.array(numbers, np.float32) for word, *numbers in split}
        table = torch.from_numpy(np.stack(list(vectors.values())))
    except (OSError, ValueError) as error:
        raise PostDocError(f"{path}: not a readable GloVe file ({type(error).__name__})") from error
    row = {word: at for at, word in enumerate(vectors)}

    def ids(text: str) -> list[int]:
        return [row[word] for word in _WORD.findall(text.lower()) if word in row]

    return WordVectors("GloVe", pooch.file_hash(str(path)), table, ids)


def input_embeddings(model: str, width: int = 200) -> WordVectors:
    """A transformer's word-piece table, reduced to GloVe's width so the network keeps its size."""
    from transformers import AutoModel, AutoTokenizer

    tokenizer = pretrained.load(AutoTokenizer, model)
    table = pretrained.load(AutoModel, model).get_input_embeddings().weight.detach().double()
    table -= table.mean(dim=0)
    axes = torch.linalg.eigh(table.T @ table).eigenvectors[:, -width:]
    # An eigenvector's sign is arbitrary, and saved weights depend on it.
    reduced = (table @ (axes * axes.sum(dim=0).sign())).float()

    def ids(text: str) -> list[int]:
        return list(tokenizer.encode(" ".join(_WORD.findall(text)), add_special_tokens=False))

    name = f"{Path(model).name} vectors"
    return WordVectors(name, f"{pretrained.version(model)} {width}", reduced / reduced.std(), ids)
