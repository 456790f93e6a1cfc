"""Train with checkpoints and sample into the cache, so that no finished work is repeated."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from time import process_time

import numpy as np
import torch
from torch import Tensor, nn

from postdoc_lib.study.cache import code_digest, digest, entry, writing
from postdoc_lib.study.layouts.boxes import Layout
from postdoc_lib.study.layouts.layoutdm import diffusion
from postdoc_lib.study.layouts.layoutdm.network import PADDING, Network, categories_of

_KIND = "layoutdm"
_FIGURES_DROPPED = 0.25
_KNOTS = np.array([0, 0.15, 0.4, 0.7, 1])
_STRETCH = np.array([0.01, 0.02, 0.06, 0.06, 0.01])


@dataclass(frozen=True)
class Settings:
    width: int = 96
    layers: int = 4
    updates: int = 3000
    batch: int = 24
    rate: float = 2e-3
    checkpoint_every: int = 250


@dataclass(frozen=True)
class Trained:
    network: Network
    key: str
    losses: list[float]
    cpu_seconds: float

    def samples(self, like: Layout, count: int, strides: int) -> tuple[list[Layout], float]:
        """Layouts with the same categories, and the CPU seconds that drawing them took."""
        asked = digest(like.is_figure.tolist(), like.aspect > 1, count, strides)
        path = entry(_KIND, digest(self.key, asked), ".npz")
        if not path.exists():
            started = process_time()
            torch.manual_seed(int(asked[:8], 16))
            boxes = self.network.eval().sample(like, count, strides)
            with writing(path) as partial:
                np.savez(partial, boxes=boxes, cpu_seconds=process_time() - started)
        with np.load(path) as stored:
            return [replace(like, boxes=one) for one in stored["boxes"]], float(
                stored["cpu_seconds"]
            )


def train(layouts: Sequence[Layout], settings: Settings) -> Trained:
    data = [(one.boxes.tobytes(), one.is_figure.tolist(), one.aspect) for one in layouts]
    key = digest(settings, data, code_digest("study/layouts/layoutdm"))
    torch.manual_seed(0)
    network = Network(settings.width, settings.layers)
    optimiser = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.98), fused=True)
    path = entry(_KIND, key, ".pt")
    if path.exists():
        saved = torch.load(path, weights_only=True)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        losses, seconds = saved["losses"], saved["seconds"]
    else:
        rng, losses, seconds = np.random.default_rng(0), [], 0.0
        network.fit_bins(np.vstack([_varied(one, rng).boxes for one in layouts for _ in range(20)]))
    while len(losses) < settings.updates:
        started = process_time()
        losses += _updates(network, optimiser, layouts, settings, len(losses))
        seconds += process_time() - started
        state = {"network": network.state_dict(), "optimiser": optimiser.state_dict()}
        with writing(path) as partial:
            torch.save({**state, "losses": losses, "seconds": seconds}, partial)
    return Trained(network, key, losses, seconds)


def _updates(
    network: Network,
    optimiser: torch.optim.Optimizer,
    layouts: Sequence[Layout],
    settings: Settings,
    done: int,
) -> Iterator[float]:
    """Up to the next checkpoint. Seeded by where it starts, so a resumed run is the same run."""
    torch.manual_seed(done)
    rng = np.random.default_rng(done)
    sizes = np.array([len(layout.boxes) for layout in layouts])
    # Layouts of like size share a batch, so that little time goes on padding.
    shelves = np.array_split(sizes.argsort(kind="stable"), min(3, len(sizes)))
    for update in range(done, min(done + settings.checkpoint_every, settings.updates)):
        share = (update + 1) / settings.updates
        optimiser.param_groups[0]["lr"] = settings.rate * min(20 * share, 1.05 - share)
        chosen = rng.choice(shelves[update % len(shelves)], settings.batch)
        loss = _loss(network, [_varied(layouts[at], rng) for at in chosen])
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1, foreach=True)
        optimiser.step()
        yield loss.item()


def _loss(network: Network, batch: Sequence[Layout]) -> Tensor:
    rows = [network.encoded(layout.boxes) for layout in batch]
    clean, categories = nn.utils.rnn.pad_sequence(rows, batch_first=True), categories_of(batch)
    time = torch.randint(1, diffusion.STEPS + 1, (len(batch),))
    noisy = diffusion.corrupted(clean, time)
    losses = diffusion.loss(network(noisy, categories, time), clean, noisy, time)
    return losses.view(*categories.shape, -1)[categories != PADDING].mean()


def _varied(layout: Layout, rng: np.random.Generator) -> Layout:
    """Stretched unevenly and short of some figures: so few layouts are soon learnt by heart."""
    kept = ~layout.is_figure | (rng.random(len(layout.boxes)) > _FIGURES_DROPPED)
    boxes = layout.boxes[kept]
    for axis in (0, 1):
        knots = _KNOTS + _STRETCH * rng.uniform(-1, 1, len(_KNOTS))
        boxes[:, axis::2] = np.interp(boxes[:, axis::2], _KNOTS, knots.clip(0, 1))
    return Layout(boxes, layout.is_figure[kept], layout.aspect)
