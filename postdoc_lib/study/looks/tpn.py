"""The text-to-palette network of Text2Colors (Bahng et al. 2018), a conditional GAN."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from postdoc_lib.model.color import Floats
from postdoc_lib.study.baselines.memsum.words import WordVectors
from postdoc_lib.study.looks.labelled import Labelled

_WIDTH = 150
_COLORS = 5
_BATCH = 128
_HUBER_WEIGHT, _KL_WEIGHT = 100.0, 0.5
# Each OKLab axis is brought to about the range that CIELAB has once divided by 100.
_SCALE = torch.tensor([1.0, 3.0, 3.0])


class Generator(nn.Module):
    """A GRU reads the words, noise is added to its states, and a GRU attends to them per colour."""

    def __init__(self, words: WordVectors) -> None:
        super().__init__()
        torch.manual_seed(0)
        self.words = words
        self.reader = nn.GRU(words.table.shape[1], _WIDTH, batch_first=True)
        self.augment = nn.Linear(_WIDTH, 2 * _WIDTH)
        self.keys, self.query = nn.Linear(_WIDTH, _WIDTH), nn.Linear(_WIDTH, _WIDTH)
        self.energy = nn.Linear(_WIDTH, 1)
        self.writer = nn.GRUCell(_WIDTH + 3, _WIDTH)
        self.out = nn.Sequential(nn.Linear(_WIDTH, _WIDTH), nn.ReLU(), nn.Linear(_WIDTH, 3))

    def tokens(self, texts: Sequence[str]) -> Tensor:
        """Rows of the word table, padded with -1. A text with no known word gets the first row."""
        rows = [torch.tensor(self.words.ids(text) or [0]) for text in texts]
        return nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=-1)

    def forward(self, tokens: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The palettes, the condition that the discriminator sees, and the noise's KL penalty."""
        tokens = tokens[:, (tokens >= 0).any(dim=0)]
        mask = (tokens >= 0)[..., None]
        states, _ = self.reader(functional.dropout(self.words.table[tokens], 0.2, self.training))
        mean, log_variance = self.augment(states).chunk(2, dim=-1)
        noisy = mean + torch.randn_like(mean) * (log_variance / 2).exp()
        penalty = ((mean**2 + log_variance.exp() - 1 - log_variance) / 2)[mask[..., 0]].mean()
        condition = (noisy * mask).sum(dim=1) / mask.sum(dim=1)
        keys, state, colors = self.keys(noisy), condition, [torch.zeros(len(tokens), 3)]
        for _ in range(_COLORS):
            energy = self.energy(torch.sigmoid(keys + self.query(state)[:, None]))
            context = (energy.masked_fill(~mask, -torch.inf).softmax(dim=1) * noisy).sum(dim=1)
            state = self.writer(torch.cat([context, colors[-1]], dim=1), state)
            colors.append(self.out(state))
        return torch.cat(colors[1:], dim=1), condition, penalty

    @torch.no_grad()
    def palettes(self, texts: Sequence[str]) -> Floats:
        """One seeded sample of five OKLab colours for each text."""
        self.eval()
        with torch.random.fork_rng():
            torch.manual_seed(0)
            flat: Tensor = self(self.tokens(texts))[0]
        return (flat.view(-1, _COLORS, 3) / _SCALE).double().numpy()


def train(
    generator: Generator, data: Labelled, epochs: int, measure: Callable[[Generator], list[float]]
) -> list[list[float]]:
    """Alternates the two networks' steps, and gives `measure` after each epoch."""
    critic = _discriminator()
    optimizers = [torch.optim.Adam(n.parameters(), 5e-4, (0.5, 0.99)) for n in (generator, critic)]
    tokens = generator.tokens(data.texts)
    gold = (torch.from_numpy(data.targets).float() * _SCALE).flatten(1)
    chance, history = np.random.default_rng(0), []

    def fooled(palettes: Tensor, condition: Tensor, real: bool) -> Tensor:
        odds = critic(torch.cat([palettes, condition.detach()], dim=1))
        return functional.binary_cross_entropy_with_logits(odds, torch.full_like(odds, real))

    for _ in range(epochs):
        generator.train()
        # Shuffled, then grouped by length, so that little time goes on padding.
        order = ((tokens >= 0).sum(dim=1) + torch.rand(len(tokens))).argsort().split(_BATCH)
        for rows in (order[at] for at in chance.permutation(len(order))):
            made, condition, penalty = generator(tokens[rows])
            caught = fooled(gold[rows], condition, True) + fooled(made.detach(), condition, False)
            _step(optimizers[1], caught)
            miss = _HUBER_WEIGHT * functional.smooth_l1_loss(made, gold[rows])
            _step(optimizers[0], fooled(made, condition, True) + miss + _KL_WEIGHT * penalty)
        history.append(measure(generator))
    return history


def _discriminator() -> nn.Module:
    layers: list[nn.Module] = []
    width = 3 * _COLORS + _WIDTH
    for _ in range(3):
        layers += [nn.Linear(width, width // 2), nn.LeakyReLU()]
        width //= 2
    return nn.Sequential(*layers, nn.Linear(width, 1))


def _step(optimizer: torch.optim.Optimizer, loss: Tensor) -> None:
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
