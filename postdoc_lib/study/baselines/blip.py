"""BLIP (Li et al. 2022), the paper's encoder: text and pixels in one space."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import torch
from PIL import Image

from postdoc_lib.model.selection import Embedded, Vectors
from postdoc_lib.study.baselines import pretrained
from postdoc_lib.study.corpora.pair import Pair
from postdoc_lib.study.embeddings import embedded
from postdoc_lib.study.pictures import figure_images

_MAX_TOKENS = 128
_BATCH = 32


@dataclass(frozen=True)
class Blip:
    model: str = "Salesforce/blip-itm-base-coco"

    def embed(self, pair: Pair) -> Embedded:
        """A figure without pixels keeps the vector of its description."""
        vectors = embedded(pair.document, self.encode)
        figures = vectors.figures.copy()
        for at, image in figure_images(pair).items():
            figures[at] = self._see(image)
        return replace(vectors, figures=figures)

    def encode(self, texts: Sequence[str]) -> Vectors:
        """An `Encoder`, so it can also be given to `embed`."""
        batches = (list(texts[at : at + _BATCH]) for at in range(0, len(texts), _BATCH))
        none = np.empty((0, self._loaded[1].text_proj.out_features), np.float32)
        return np.vstack([none, *map(self._read, batches)])

    def _read(self, texts: list[str]) -> Vectors:
        processor, network = self._loaded
        inputs = processor.tokenizer(
            texts, padding=True, truncation=True, max_length=_MAX_TOKENS, return_tensors="pt"
        )
        with torch.inference_mode():
            states = network.text_encoder(inputs["input_ids"], inputs["attention_mask"])[0]
            return _unit(network.text_proj(states[:, 0]))

    def _see(self, image: Image.Image) -> Vectors:
        processor, network = self._loaded
        pixels = processor(images=image, return_tensors="pt")["pixel_values"]
        with torch.inference_mode():
            return _unit(network.vision_proj(network.vision_model(pixels)[0][0, 0]))

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        from transformers import BlipForImageTextRetrieval, BlipProcessor

        network = pretrained.load(BlipForImageTextRetrieval, self.model)
        return pretrained.load(BlipProcessor, self.model), network


def _unit(vectors: torch.Tensor) -> Vectors:
    return torch.nn.functional.normalize(vectors.float(), dim=-1).numpy()
