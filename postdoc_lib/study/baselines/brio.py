"""BRIO (Liu et al. 2022), or any other BART summariser, with BRIO's decoding settings."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import torch

from postdoc_lib.study.baselines import pretrained
from postdoc_lib.study.cache import digest

ORIGINAL = "Yale-LILY/brio-cnndm-cased"
MAX_TOKENS = 140


@dataclass(frozen=True)
class Brio:
    model: str = ORIGINAL
    input_tokens: int = 1024
    min_tokens: int = 55
    beams: int = 4

    @cached_property
    def version(self) -> str:
        return digest(self, pretrained.version(self.model), str(pretrained.PRECISION))

    def __call__(self, texts: Sequence[str], max_tokens: int) -> list[str]:
        """The model never sees past a text's first `input_tokens`."""
        tokenizer, network = self._loaded
        return [self._summarise(text, max_tokens, tokenizer, network) for text in texts]

    def _summarise(self, text: str, max_tokens: int, tokenizer: Any, network: Any) -> str:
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
                max_length=max_tokens + 2,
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
