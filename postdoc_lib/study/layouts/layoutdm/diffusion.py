"""Mask-and-replace diffusion: a token is kept, masked, or replaced by a random bin."""

import torch
from torch import Tensor
from torch.nn.functional import one_hot

BINS = 32
MASK = BINS
STEPS = 100
_MASKED_AT_THE_END = 0.9
_TINY = 1e-12


def transition(start: Tensor, end: Tensor) -> Tensor:
    """For each pair of times, the chance of going from the row's token to the column's."""
    kept = (STEPS - end) / (STEPS - start)
    unmasked = (STEPS - _MASKED_AT_THE_END * end) / (STEPS - _MASKED_AT_THE_END * start)
    kept, unmasked = kept[:, None, None], unmasked[:, None, None]
    matrix = torch.zeros(len(start), BINS + 1, BINS + 1)
    matrix[:, :BINS, :BINS] = kept * torch.eye(BINS) + (unmasked - kept) / BINS
    matrix[:, :BINS, MASK:] = 1 - unmasked
    matrix[:, MASK, MASK] = 1
    return matrix


def corrupted(clean: Tensor, time: Tensor) -> Tensor:
    """Tokens are (layouts, tokens), and there is a time for each layout."""
    return drawn(one_hot(clean, BINS + 1).float() @ transition(0 * time, time))


def posterior(belief: Tensor, noisy: Tensor, time: Tensor, earlier: Tensor) -> Tensor:
    """The chance of each token at the earlier time, given a belief about the clean tokens."""
    seen = one_hot(noisy, BINS + 1).float()
    from_clean = seen @ transition(0 * time, time)[:, :BINS].mT
    from_earlier = seen @ transition(earlier, time).mT
    return from_earlier * (
        (belief / (from_clean + _TINY)) @ transition(0 * time, earlier)[:, :BINS]
    )


def loss(logits: Tensor, clean: Tensor, noisy: Tensor, time: Tensor) -> Tensor:
    """For each token, the variational bound plus a tenth of the cross-entropy."""
    truth = one_hot(clean, BINS).float()
    wanted = posterior(truth, noisy, time, time - 1)
    given = posterior(logits.softmax(-1), noisy, time, time - 1)
    bound = (wanted * ((wanted + _TINY).log() - (given + _TINY).log())).sum(-1)
    return bound - 0.1 * (truth * logits.log_softmax(-1)).sum(-1)


def drawn(chances: Tensor) -> Tensor:
    """Inverts the running sum, which is several times faster than `torch.multinomial`."""
    running = chances.cumsum(-1)
    return (running < torch.rand_like(running[..., :1]) * running[..., -1:])[..., :-1].sum(-1)
