"""Any Hugging Face text model as a frozen encoder. The thesis uses Longformer."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import torch

from postdoc_lib.model.selection import Vectors
from postdoc_lib.study.baselines import pretrained

LONGFORMER = "allenai/longformer-base-4096"


@dataclass(frozen=True)
class Frozen:
    model: str = LONGFORMER
    max_tokens: int = 512

    @torch.no_grad()
    def __call__(self, texts: Sequence[str]) -> Vectors:
        """For each text, the mean of its tokens' last states as a unit vector."""
        tokenizer, network = self._loaded
        vectors = np.empty((len(texts), network.config.hidden_size), np.float32)
        for at, text in enumerate(texts):
            ids = tokenizer.encode(text, truncation=True, max_length=self.max_tokens) or [0]
            mean = network(torch.tensor([ids])).last_hidden_state[0].float().mean(dim=0)
            vectors[at] = (mean / mean.norm()).numpy()
        return vectors

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        from transformers import AutoModel, AutoTokenizer

        return pretrained.load(AutoTokenizer, self.model), pretrained.load(AutoModel, self.model)
