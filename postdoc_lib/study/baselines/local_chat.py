"""A chat model that runs on this machine."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import torch
from torch import Tensor

from postdoc_lib.study.baselines import pretrained
from postdoc_lib.study.cache import digest

_BATCH = 12
_BLOCK = 128


@dataclass(frozen=True)
class LocalChat:
    model: str = "HuggingFaceTB/SmolLM2-135M-Instruct"
    repetition_penalty: float = 1.1

    @cached_property
    def version(self) -> str:
        return digest(self, pretrained.version(self.model), str(pretrained.PRECISION))

    def __call__(self, prompts: Sequence[str], max_tokens: int) -> list[str]:
        loaded = self._loaded
        batches = (prompts[at : at + _BATCH] for at in range(0, len(prompts), _BATCH))
        return [text for batch in batches for text in self._generate(batch, max_tokens, *loaded)]

    def _generate(
        self, prompts: Sequence[str], max_tokens: int, tokenizer: Any, network: Any
    ) -> list[str]:
        chats = [[{"role": "user", "content": _plain(text, tokenizer)}] for text in prompts]
        inputs = tokenizer.apply_chat_template(
            chats, add_generation_prompt=True, padding=True, return_dict=True, return_tensors="pt"
        )
        start = inputs["input_ids"].shape[1]
        with torch.inference_mode():
            tokens = network.generate(
                **inputs,
                max_new_tokens=max_tokens,
                do_sample=False,
                cache_implementation="static",
                # Small models loop. Only their own words are penalised, never the document's.
                logits_processor=[self._penalty(start)],
                pad_token_id=tokenizer.pad_token_id,
            )
        return list(tokenizer.batch_decode(tokens[:, start:], skip_special_tokens=True))

    def _penalty(self, prompt_tokens: int) -> Any:
        from transformers import RepetitionPenaltyLogitsProcessor

        return RepetitionPenaltyLogitsProcessor(self.repetition_penalty, prompt_tokens)

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        from transformers import (
            AttentionInterface,
            AttentionMaskInterface,
            AutoModelForCausalLM,
            AutoTokenizer,
        )

        tokenizer = pretrained.load(AutoTokenizer, self.model, padding_side="left")
        tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
        AttentionInterface.register("grouped", _grouped_attention)
        AttentionMaskInterface.register("grouped", AttentionMaskInterface()["eager"])
        network = pretrained.load(
            AutoModelForCausalLM,
            self.model,
            dtype=pretrained.PRECISION,
            attn_implementation="grouped",
        )
        return tokenizer, network


def _plain(text: str, tokenizer: Any) -> str:
    """Break up control tokens that a document quotes, so they cannot end its turn."""
    for token in tokenizer.added_tokens_decoder.values():
        if token.special:
            text = text.replace(token.content, " ".join(token.content))
    return text


def _grouped_attention(
    module: Any, query: Tensor, key: Tensor, value: Tensor, mask: Tensor, scaling: float, **_: Any
) -> tuple[Tensor, None]:
    """Standard causal attention, several times faster on a CPU than the library's.

    Heads that share keys read them once, and a prompt's blocks skip the keys that lie ahead.
    """
    batch, heads, length, width = query.shape
    groups = key.shape[1]
    mixed = []
    for start in range(0, length, _BLOCK):
        rows, seen = slice(start, start + _BLOCK), slice(start + _BLOCK if length > 1 else None)
        block = (query[:, :, rows] * scaling).reshape(batch, groups, -1, width)
        scores = (block @ key[:, :, seen].mT).unflatten(2, (heads // groups, -1))
        weights = scores.add_(mask[:, :, None, rows, seen]).softmax(dim=-1).flatten(2, 3)
        mixed.append((weights @ value[:, :, seen]).view(batch, heads, -1, width))
    return torch.cat(mixed, dim=2).transpose(1, 2), None
