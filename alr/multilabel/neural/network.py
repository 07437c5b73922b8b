"""The encoder, the decoder and the neighbour attention between them."""

import math

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag

from alr.multilabel.neural.rows import DeviceRows

NARROW, WIDE = 256, 512


class Layer(nn.Module):
    """A linear layer, with a row of weights for each input so that sparse rows can pick theirs.

    Before a ReLU it starts as in DELA (Hang and Zhang), and otherwise as PyTorch's own does.
    """

    def __init__(
        self, inputs: int, outputs: int, random: np.random.Generator, relu: bool = False
    ) -> None:
        super().__init__()
        bound = math.sqrt((6 if relu else 1) / inputs)
        low, high = (0, 0.1) if relu else (-bound, bound)
        self.weight = _parameter(random.uniform(-bound, bound, (inputs, outputs)))
        self.bias = _parameter(random.uniform(low, high, outputs))
        self.relu = relu

    def forward(self, x: DeviceRows | Tensor) -> Tensor:
        product = x.times(self.weight) if isinstance(x, DeviceRows) else x @ self.weight
        return product.add_(self.bias).relu_() if self.relu else product.add_(self.bias)


def _parameter(values: np.ndarray | Tensor) -> nn.Parameter:
    return nn.Parameter(torch.as_tensor(values, dtype=torch.float32).detach().clone())


class Decoder(nn.Module):
    """Maps a code, and with `skip` the row's features too, to a logit for each label."""

    def __init__(
        self, features: int, latent: int, labels: int, skip: bool, random: np.random.Generator
    ) -> None:
        super().__init__()
        first = Layer(latent + skip * features, NARROW, random, relu=True)
        self.from_code, self.bias = _parameter(first.weight[:latent]), first.bias
        self.from_row = _parameter(first.weight[latent:]) if skip else None
        self.hidden = Layer(NARROW, WIDE, random, relu=True)
        self.output = Layer(WIDE, labels, random)

    def forward(self, codes: Tensor, rows: DeviceRows) -> Tensor:
        """Return the logits. `codes` may stack several for each row, which share its product."""
        shared = self.bias if self.from_row is None else rows.times(self.from_row).add_(self.bias)
        first = (codes @ self.from_code + shared).relu_()
        return self.output(self.hidden(first.flatten(end_dim=-2))).view(*codes.shape[:-1], -1)


class Attention(nn.Module):
    """A summary of the labels of a code's nearest labelled rows."""

    codes: Tensor
    labels: Tensor

    def __init__(
        self, labels: Tensor, latent: int, width: int, neighbours: int, random: np.random.Generator
    ) -> None:
        super().__init__()
        self.query = Layer(latent, width, random)
        self.key = Layer(latent, width, random).weight  # a bias would cancel in the softmax
        self.value = Layer(labels.shape[1], latent, random)
        self.neighbours = min(neighbours, len(labels))
        self.register_buffer("labels", labels)
        self.register_buffer("codes", torch.zeros(len(labels), latent))

    def nearest(self, z: Tensor, own: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """Return the numbers of each code's neighbours, and a mask of the places that hold none.

        The first codes are those of the labelled rows `own`, which must not find themselves.
        """
        centre = self.codes.mean(dim=0)  # far from the origin, the expansion below would cancel
        codes = self.codes - centre
        distances = torch.addmm(codes.square().sum(dim=1), z.detach() - centre, codes.T, alpha=-2)
        if own is not None:
            distances.scatter_(1, own[:, None], math.inf)
        found = distances.topk(self.neighbours, largest=False, sorted=False)
        return found.indices, found.values == math.inf

    def forward(self, z: Tensor, own: Tensor | None = None) -> Tensor:
        neighbours, missing = self.nearest(z, own)
        # Both maps are linear, so each is applied once a row and not once a neighbour.
        queries = self.query(z) @ self.key.T / math.sqrt(self.key.shape[1])
        codes = self.codes.index_select(0, neighbours.flatten()).view(*neighbours.shape, -1)
        logits = (codes * queries[:, None]).sum(dim=2)
        weights = logits.masked_fill(missing, -math.inf).softmax(dim=1)
        mixed = embedding_bag(neighbours, self.labels, mode="sum", per_sample_weights=weights)
        return self.value(mixed)


class Network(nn.Module):
    """Maps rows to logits. Only Ge and Huang's method sets `attention`."""

    def __init__(
        self, features: int, latent: int, labels: int, skip: bool, random: np.random.Generator
    ) -> None:
        super().__init__()
        self.encoder = nn.Sequential(
            Layer(features, NARROW, random, relu=True),
            Layer(NARROW, WIDE, random, relu=True),
            Layer(WIDE, NARROW, random, relu=True),
            Layer(NARROW, latent, random),
        )
        self.decoder = Decoder(features, latent, labels, skip, random)
        self.attention: Attention | None = None

    def forward(self, rows: DeviceRows) -> Tensor:
        return self.decoder(self.code(rows), rows)

    def code(self, rows: DeviceRows, own: Tensor | None = None) -> Tensor:
        """Return the decoder's input: the rows' encoding plus the summary of their neighbours."""
        z = self.encoder(rows)
        return z if self.attention is None else z + self.attention(z, own)

    @torch.no_grad()
    def encode_labelled(self, labelled: list[DeviceRows]) -> None:
        """Encode the labelled rows anew, for the attention to search."""
        if self.attention is not None:
            torch.cat([self.encoder(block) for block in labelled], out=self.attention.codes)
