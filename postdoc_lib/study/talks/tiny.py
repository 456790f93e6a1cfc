"""Tiny random models of the classes that the thesis uses, for quick runs and tests."""

from pathlib import Path
from typing import Any

import torch
import transformers

from postdoc_lib.study.baselines import tiny

_SHAPE = {
    "hidden_size": 16,
    "intermediate_size": 16,
    "num_hidden_layers": 1,
    "num_attention_heads": 2,
}


def longformer(folder: Path) -> str:
    config = transformers.LongformerConfig(
        attention_window=8, max_position_embeddings=4098, **_SHAPE
    )
    return _save(folder, "longformer", transformers.LongformerModel, config)


def dinov2(folder: Path) -> str:
    return _save(folder, "dinov2", transformers.Dinov2Model, transformers.Dinov2Config(**_SHAPE))


def clip(folder: Path) -> str:
    text = {"vocab_size": 100, "bos_token_id": 2, "eos_token_id": 2, **_SHAPE}
    config = transformers.CLIPConfig(text_config=text, vision_config=_SHAPE, projection_dim=8)
    return _save(folder, "clip", transformers.CLIPModel, config)


def _save(folder: Path, name: str, kind: Any, config: Any) -> str:
    target = folder / f"tiny-random-{name}"
    tokenizer = transformers.AutoTokenizer.from_pretrained(tiny.bert(folder))
    torch.manual_seed(0)
    kind(config).save_pretrained(target)
    tokenizer.save_pretrained(target)
    return str(target)
