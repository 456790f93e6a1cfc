"""Bring figures and captions into one space: CLIP whole, or heads on two frozen encoders."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer, CLIPModel, image_utils

from postdoc_lib.embed.minilm import DIMENSIONS
from postdoc_lib.study.baselines import pretrained
from postdoc_lib.study.cache import digest, remember
from postdoc_lib.study.embeddings import encoded
from postdoc_lib.study.talks.figures import Illustrated

_TEMPERATURE = 0.07
_SHARED_WIDTH = 128


class Towers(nn.Module):
    """Gives the logit of each text's (row) belonging to each figure (column) of some papers."""

    @torch.no_grad()
    def match(self, texts: Sequence[str], paper: Illustrated) -> NDArray[np.float32]:
        logits: Tensor = self.eval()([texts], [paper])
        return logits.numpy()


class Heads(Towers):
    """A linear projection on a frozen image encoder, and another on MiniLM."""

    def __init__(self, image_model: str = "facebook/dinov2-small") -> None:
        super().__init__()
        torch.manual_seed(0)
        self.image_model = image_model
        widths = _image_encoder(image_model).config.hidden_size, DIMENSIONS
        self.see, self.read = (
            nn.Sequential(nn.Dropout(0.2), nn.Linear(width, _SHARED_WIDTH)) for width in widths
        )

    def forward(self, texts: Sequence[Sequence[str]], papers: Sequence[Illustrated]) -> Tensor:
        seen = self.see(torch.cat([_seen(self.image_model, paper) for paper in papers]))
        read = self.read(torch.cat([_read(tuple(some)) for some in texts]))
        return nn.functional.normalize(read) @ nn.functional.normalize(seen).T / _TEMPERATURE


class Clip(Towers):
    def __init__(self, model: str = "openai/clip-vit-base-patch32") -> None:
        super().__init__()
        self.tokenizer = pretrained.load(AutoTokenizer, model)
        self.network = pretrained.load(CLIPModel, model)

    def forward(self, texts: Sequence[Sequence[str]], papers: Sequence[Illustrated]) -> Tensor:
        longest = self.network.config.text_config.max_position_embeddings
        flat = [text for some in texts for text in some]
        tokens = self.tokenizer(
            flat, padding=True, truncation=True, max_length=longest, return_tensors="pt"
        )
        pixels = np.concatenate([paper.pixels for paper in papers])
        logits: Tensor = self.network(
            input_ids=tokens["input_ids"],
            attention_mask=tokens["attention_mask"],
            pixel_values=_scaled(pixels, image_utils.OPENAI_CLIP_MEAN, image_utils.OPENAI_CLIP_STD),
            interpolate_pos_encoding=True,
        ).logits_per_text
        return logits


def fine_tune(
    towers: Towers, papers: Sequence[Illustrated], epochs: int, rate: float, decay: float = 1.0
) -> list[float]:
    """Each epoch's loss. The optimiser is the thesis's; `decay` scales the rate every epoch."""
    torch.manual_seed(0)
    groups = [
        {"params": [p for p in towers.parameters() if (p.ndim > 1) == is_matrix], "weight_decay": w}
        for is_matrix, w in ((True, 0.2), (False, 0.0))
    ]
    optimiser = torch.optim.AdamW(groups, rate, betas=(0.9, 0.98), eps=1e-6, fused=True)
    schedule, losses = torch.optim.lr_scheduler.ExponentialLR(optimiser, decay), []
    towers.train()
    for _ in range(epochs):
        total, batches = 0.0, torch.randperm(len(papers)).split(4)
        # Whole papers share a batch, since a figure's hardest rivals are its neighbours.
        for batch in ([papers[at] for at in order.tolist()] for order in batches):
            logits = towers([paper.captions for paper in batch], batch)
            own = torch.arange(len(logits))
            loss = nn.functional.cross_entropy(torch.cat([logits, logits.T]), own.repeat(2))
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            total += loss.item()
        schedule.step()
        losses.append(total / len(batches))
    return losses


@cache
def _image_encoder(model: str) -> Any:
    return pretrained.load(AutoModel, model, dtype=pretrained.PRECISION)


@cache
def _seen(model: str, paper: Illustrated) -> Tensor:
    @torch.no_grad()
    def look() -> object:
        mean, deviation = image_utils.IMAGENET_DEFAULT_MEAN, image_utils.IMAGENET_DEFAULT_STD
        pixels = _scaled(paper.pixels, mean, deviation).to(pretrained.PRECISION)
        return _image_encoder(model)(pixels).pooler_output.float().tolist()

    key = digest(_seen, pretrained.version(model), str(pretrained.PRECISION), paper.pixels)
    return nn.functional.normalize(torch.tensor(remember("figure_vectors", key, look)))


@cache
def _read(texts: tuple[str, ...]) -> Tensor:
    return torch.tensor(encoded(texts))


def _scaled(pixels: NDArray[np.uint8], mean: list[float], deviation: list[float]) -> Tensor:
    scaled = (torch.tensor(pixels) / 255 - torch.tensor(mean)) / torch.tensor(deviation)
    return scaled.permute(0, 3, 1, 2)
