"""The losses, as their gradients by the logits. Training needs no more, and so no logarithm."""

from typing import NamedTuple

import torch
from torch import Tensor

LEAST_ARGUMENT = 1e-8  # of a logarithm in the asymmetric loss
CLIP = 1e-6  # of both probabilities in the divergence


class AsymmetricLoss(NamedTuple):
    """Ridnik et al.'s loss, with no gradient through the focusing factors.

    >>> AsymmetricLoss(0, 0, 0).gradient(torch.tensor([0.25]), torch.tensor([1.0]))
    tensor([-0.7500])
    """

    gamma_positive: float
    gamma_negative: float
    margin: float

    def gradient(self, p: Tensor, targets: Tensor) -> Tensor:
        """For probabilities `p` and targets from 0 to 1."""
        up, down = self.pulls(p)
        return down.lerp_(up.neg_(), targets)

    def pulls(self, p: Tensor) -> tuple[Tensor, Tensor]:
        """How hard a positive target pulls the logit up, and a negative one down."""
        rest = 1 - p
        shifted = (p - self.margin).clamp_(min=0)
        down = _power(shifted, self.gamma_negative) * p
        down.mul_(rest).div_((1 - shifted).clamp_(min=LEAST_ARGUMENT))
        if self.gamma_negative == 0:
            down.mul_(shifted.sign())
        up = _power(rest, 1 + self.gamma_positive)
        return _where_above(up, p, LEAST_ARGUMENT), down


def divergence_gradient(p: Tensor, perturbed: Tensor) -> Tensor:
    """Of the Bernoulli divergence from the fixed `p` to `perturbed`, by the latter's logits."""
    gap = perturbed - p.clamp(CLIP, 1 - CLIP)
    return torch.ops.aten.hardtanh_backward(gap, perturbed, CLIP, 1 - CLIP)  # 0 where clipped


def _where_above(values: Tensor, p: Tensor, least: float) -> Tensor:
    return torch.ops.aten.threshold_backward(values, p, least)  # a Boolean mask is far slower


def _power(base: Tensor, exponent: float) -> Tensor:
    if exponent == 1:
        return base
    return base.square().square_() if exponent == 4 else base.pow(exponent)  # pow(4) is slow
