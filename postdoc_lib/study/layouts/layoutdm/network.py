"""The denoiser, and the way between boxes and its tokens."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import torch
from sklearn.cluster import KMeans
from torch import Tensor, nn

from postdoc_lib.study.layouts.boxes import Boxes, Layout
from postdoc_lib.study.layouts.layoutdm import diffusion
from postdoc_lib.study.layouts.layoutdm.diffusion import BINS, STEPS

PADDING = 4
_MOST_PLACES = 16
_SIDES = 4
_HEADS = 4
_SMALLEST_SIDE = 0.005


class Network(nn.Module):
    """Each box takes one position, not one for each of its tokens, to spare a CPU."""

    centres: Tensor

    def __init__(self, width: int, layers: int) -> None:
        super().__init__()
        self.register_buffer("centres", torch.zeros(_SIDES, BINS))
        self.tokens = nn.Embedding(_SIDES * (BINS + 1), width)
        self.categories = nn.Embedding(PADDING + 1, width)
        self.places = nn.Embedding(3 * _MOST_PLACES, width)
        self.time = nn.Linear(1, width)
        for weights in self.parameters():
            nn.init.normal_(weights, std=0.1)
        self.layers = nn.ModuleList(
            nn.TransformerEncoderLayer(
                width, _HEADS, 2 * width, 0, batch_first=True, norm_first=True
            )
            for _ in range(layers)
        )
        self.head = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, _SIDES * BINS))

    def forward(self, noisy: Tensor, categories: Tensor, time: Tensor) -> Tensor:
        """Logits for the clean value of each token."""
        sides = noisy.unflatten(1, (-1, _SIDES)) + torch.arange(_SIDES) * (BINS + 1)
        state = self.tokens(sides).sum(2) + self.categories(categories)
        state = state + self.places(_places(categories)).sum(2)
        state = state + self.time(time[:, None, None] / STEPS)
        padding = categories == PADDING
        for layer in self.layers:
            state = layer(state, src_key_padding_mask=padding if padding.any() else None)
        logits: Tensor = self.head(state).reshape(len(noisy), -1, BINS)
        return logits

    def fit_bins(self, boxes: Boxes) -> None:
        """Bins by k-means, so that they are fine where boxes are many."""
        for side, values in enumerate(_centred(torch.tensor(boxes)).T):
            found = KMeans(BINS, n_init=1, random_state=0).fit(values[:, None]).cluster_centers_
            self.centres[side] = torch.tensor(np.sort(found[:, 0]))

    def encoded(self, boxes: Boxes) -> Tensor:
        """Centre x, centre y, width and height of each box in turn, as bins."""
        return (_centred(torch.tensor(boxes))[..., None] - self.centres).abs().argmin(-1).flatten()

    def decoded(self, tokens: Tensor) -> Boxes:
        """Clipped to the page, which rounding to bins can make a box leave."""
        values = self.centres[torch.arange(_SIDES), tokens.unflatten(-1, (-1, _SIDES))]
        middle, half = values[..., :2], values[..., 2:].clamp(min=_SMALLEST_SIDE) / 2
        return np.asarray(torch.cat([middle - half, middle + half], -1).clamp(0, 1), float)

    @torch.inference_mode()
    def sample(self, like: Layout, count: int, strides: int) -> Boxes:
        """So many layouts, given only the categories of the boxes of `like`."""
        given = categories_of([like]).expand(count, -1)
        tokens = diffusion.corrupted(
            torch.zeros(count, _SIDES * given.shape[1], dtype=torch.long), torch.tensor([STEPS])
        )
        times = torch.linspace(STEPS, 0, strides + 1).round()[:, None]
        for time, earlier in pairwise(times):
            belief = self(tokens, given, time).softmax(-1)
            tokens = diffusion.drawn(diffusion.posterior(belief, tokens, time, earlier))
        return self.decoded(tokens)


def categories_of(layouts: Sequence[Layout]) -> Tensor:
    """Panel or figure, on a portrait or a landscape page."""
    rows = [torch.tensor(layout.is_figure + 2 * (layout.aspect > 1)) for layout in layouts]
    return nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=PADDING)


def _places(categories: Tensor) -> Tensor:
    """For each box: its panel, counted from the first and from the last, and its place in it."""
    is_panel = (categories % 2 == 0) & (categories != PADDING)
    panel, order = is_panel.cumsum(1), torch.arange(categories.shape[1])
    within = order - (order * is_panel).cummax(1).values
    places = torch.stack([panel, panel[:, -1:] - panel, within], -1)
    return places.clamp(max=_MOST_PLACES - 1) + torch.arange(3) * _MOST_PLACES


def _centred(boxes: Tensor) -> Tensor:
    starts, ends = boxes[..., :2], boxes[..., 2:]
    return torch.cat([(starts + ends) / 2, ends - starts], -1)
