"""BRIO (Liu et al. 2022), or any other BART summariser, with BRIO's decoding settings."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import torch

from postdoc_lib.study.baselines import pretrained
from postdoc_lib.study.cache import code_digest, digest

ORIGINAL = "Yale-LILY/brio-cnndm-cased"
STAND_IN = "facebook/bart-large-cnn"
"""The checkpoint from which BRIO was fine-tuned."""


@dataclass(frozen=True)
class Brio:
    model: str = ORIGINAL
    input_tokens: int = 1024
    min_tokens: int = 55
    max_tokens: int = 140
    beams: int = 4

    @cached_property
    def version(self) -> str:
        code = code_digest("study/baselines/brio.py")
        return digest(self, pretrained.version(self.model), pretrained.PRECISION, code)

    def __call__(self, documents: Sequence[Sequence[str]], words: int) -> list[str]:
        """The model sets its own length, and never sees past its first `input_tokens`."""
        return [self._summarise(" ".join(sentences)) for sentences in documents]

    def _summarise(self, text: str) -> str:
        tokenizer, network = self._loaded
        inputs = tokenizer(
            text,
            truncation=True,
            max_length=self.input_tokens,
            split_special_tokens=True,
            return_tensors="pt",
        )
        with torch.inference_mode():
            tokens = network.generate(
                inputs["input_ids"],
                attention_mask=inputs["attention_mask"],
                num_beams=self.beams,
                min_length=self.min_tokens + 1,
                max_length=self.max_tokens + 2,
                length_penalty=2.0,
                no_repeat_ngram_size=3,
                early_stopping=True,
            )
        return str(tokenizer.decode(tokens[0], skip_special_tokens=True)).strip()

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        from transformers import AutoTokenizer, BartForConditionalGeneration

        # Plain matrix products decode several times faster on a CPU than the fused kernel.
        network = pretrained.load(
            BartForConditionalGeneration,
            self.model,
            dtype=pretrained.PRECISION,
            attn_implementation="eager",
        )
        return pretrained.load(AutoTokenizer, self.model), network
