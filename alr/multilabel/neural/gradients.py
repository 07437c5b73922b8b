"""The losses, as their gradients by the logits. Training needs no more, and so no logarithm."""

from typing import NamedTuple

import torch
from torch import Tensor

MIN_ARGUMENT = 1e-8  # of a logarithm in the asymmetric loss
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
        """Return the gradient by the logits, for probabilities `p` and targets from 0 to 1."""
        positive, negative = self.gradient_sizes(p)
        return negative.lerp_(positive.neg_(), targets)

    def gradient_sizes(self, p: Tensor) -> tuple[Tensor, Tensor]:
        """Return the gradient's absolute value if the target is 1, and if it is 0."""
        complement = 1 - p
        shifted = (p - self.margin).clamp_(min=0)
        negative = _power(shifted, self.gamma_negative) * p
        negative.mul_(complement).div_((1 - shifted).clamp_(min=MIN_ARGUMENT))
        if self.gamma_negative == 0:
            negative.mul_(shifted.sign())
        positive = _power(complement, 1 + self.gamma_positive)
        return _where_above(positive, p, MIN_ARGUMENT), negative


def divergence_gradient(p: Tensor, perturbed: Tensor) -> Tensor:
    """Return the gradient of KL(`p` ‖ `perturbed`) by the logits of `perturbed`, label by label."""
    gap = perturbed - p.clamp(CLIP, 1 - CLIP)
    return torch.ops.aten.hardtanh_backward(gap, perturbed, CLIP, 1 - CLIP)  # 0 where clipped


def _where_above(values: Tensor, p: Tensor, floor: float) -> Tensor:
    return torch.ops.aten.threshold_backward(values, p, floor)  # a Boolean mask is far slower


def _power(base: Tensor, exponent: float) -> Tensor:
    if exponent == 1:
        return base
    return base.square().square_() if exponent == 4 else base.pow(exponent)  # pow(4) is slow
