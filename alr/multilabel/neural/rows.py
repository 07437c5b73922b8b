"""Rows of features on a device, dense or sparse, and their product with a layer's weights."""

from functools import cached_property
from typing import Any

import numpy as np
import torch
from scipy import sparse
from torch import Tensor
from torch.nn.functional import embedding_bag

from alr.multilabel.inputs import Matrix


class DeviceRows:
    """A sparse row times a matrix is a weighted sum of a few of the matrix's rows."""

    def __init__(self, X: Matrix | Tensor, device: torch.device) -> None:
        self._X: Any = X if sparse.issparse(X) else torch.as_tensor(X, device=device)
        self._device = device

    def times(self, weight: Tensor) -> Tensor:
        """Return the product, through which a gradient flows to `weight`."""
        if isinstance(self._X, Tensor):
            return self._X @ weight
        if torch.is_grad_enabled():
            return _SparseProduct.apply(weight, self)
        return _sum_bags(self.by_row, weight)

    @cached_property
    def by_row(self) -> list[Tensor]:
        return self._bags(self._X)

    @cached_property
    def by_column(self) -> list[Tensor]:
        return self._bags(self._X.tocsc())

    def _bags(self, X: Any) -> list[Tensor]:
        arrays = X.indices.astype(np.int64), X.indptr.astype(np.int64), X.data
        return [torch.from_numpy(array).to(self._device) for array in arrays]


def _sum_bags(bags: list[Tensor], table: Tensor) -> Tensor:
    indices, offsets, values = bags
    table = table.detach()  # or PyTorch prepares a backward pass of its own, which is slow
    return embedding_bag(
        indices, table, offsets, mode="sum", per_sample_weights=values, include_last_offset=True
    )


class _SparseProduct(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, weight: Tensor, rows: DeviceRows) -> Tensor:
        context.rows = rows
        return _sum_bags(rows.by_row, weight)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        return _sum_bags(context.rows.by_column, gradients[0].contiguous()), None
