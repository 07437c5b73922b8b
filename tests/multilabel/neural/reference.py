"""Ge and Huang's method in plain PyTorch, line by line: the oracle and the benchmark's baseline.

It makes the same random draws as alr, so that both can be compared weight by weight.
"""

import copy
import math

import numpy as np
import torch
from torch import nn

from alr.data.seeds import Seeds


def asymmetric_loss(p, y, gamma_positive=0, gamma_negative=4, margin=0.05):
    shifted = (p - margin).clamp(min=0)
    positive = (1 - p).detach() ** gamma_positive * p.clamp(min=1e-8).log()
    negative = shifted.detach() ** gamma_negative * (1 - shifted).clamp(min=1e-8).log()
    return -y * positive - (1 - y) * negative


def divergence(p, noisy):
    p, noisy = p.detach().clamp(1e-6, 1 - 1e-6), noisy.clamp(1e-6, 1 - 1e-6)
    return p * (p / noisy).log() + (1 - p) * ((1 - p) / (1 - noisy)).log()


def pseudo_labels(scores, Y):
    targets = torch.zeros_like(scores)
    for label in range(Y.shape[1]):
        positives = int(Y[:, label].sum()) * len(scores) // len(Y)
        targets[scores[:, label].argsort(descending=True, stable=True)[:positives], label] = 1
    return targets


def linear(inputs, outputs, random, relu=False):
    layer, bound = nn.Linear(inputs, outputs), math.sqrt((6 if relu else 1) / inputs)
    weight = random.uniform(-bound, bound, (inputs, outputs)).T
    bias = random.uniform(0, 0.1, outputs) if relu else random.uniform(-bound, bound, outputs)
    layer.load_state_dict({"weight": torch.tensor(weight), "bias": torch.tensor(bias)})
    return nn.Sequential(layer, nn.ReLU()) if relu else layer


class Model(nn.Module):
    def __init__(self, X, Y, random):
        super().__init__()
        self.X, self.Y, (d, q) = X, Y, (X.shape[1], Y.shape[1])
        hidden = [linear(*sizes, random, True) for sizes in [(d, 256), (256, 512), (512, 256)]]
        self.E = nn.Sequential(*hidden, linear(256, 64, random))
        self.D = nn.Sequential(linear(64 + d, 256, random, True), linear(256, 512, random, True))
        self.C = linear(512, q, random)
        self.Wq, self.Wk, self.Wv = (linear(size, 64, random) for size in (64, 64, q))

    @torch.no_grad()
    def refresh(self):
        self.codes = self.E(self.X)

    def encode(self, x, own=()):
        z, codes = self.E(x), self.codes
        with torch.no_grad():
            distances = torch.cdist(z, codes)
            distances[range(len(own)), own] = math.inf
            nearest = distances.topk(10, largest=False).indices
        weights = torch.einsum("ba,bka->bk", self.Wq(z), self.Wk(codes[nearest])) / 8
        return z, torch.einsum("bk,bkz->bz", weights.softmax(1), self.Wv(self.Y[nearest]))

    def decode(self, z, x):
        return self.C(self.D(torch.cat([z, x], dim=1))).sigmoid()

    @torch.no_grad()
    def predict(self, X, random=None):
        self.refresh()
        scores = []
        for x in X.split(512):
            z, s = self.encode(x)
            scores.append(self.decode(z + s + (0 if random is None else noise(z, random)), x))
        return torch.cat(scores)


def noise(z, random):
    mask = random.random(z.shape, np.float32) < 0.3
    values = np.zeros(z.shape, np.float32)
    values[mask] = 0.5 * random.standard_normal(mask.sum(), np.float32)
    return torch.from_numpy(values)


def trainer(model, steps, refresh_every, random):
    optimiser = torch.optim.AdamW(model.parameters(), 1e-4, weight_decay=1e-4)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 1e-4, steps, pct_start=0.2)

    def step(x, y, own):
        if schedule.last_epoch % refresh_every == 0:
            model.refresh()
        z, s = model.encode(x, own)
        p, noisy = model.decode(z + s, x), model.decode(z + noise(z, random) + s, x)
        loss = (asymmetric_loss(p, y) + divergence(p, noisy)).sum(dim=1).mean()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()

    return step


def fit(X, Y, U, warm_up_epochs, warm_up_batch, passes, refresh_every, random_state=0):
    """The final teacher, from scaled labelled rows `X`, their labels, and unlabelled rows `U`."""
    X, Y, U = (torch.tensor(array, dtype=torch.float32) for array in (X, Y, U))
    stream = Seeds.of(random_state).stream
    student = Model(X, Y, stream("weights"))
    steps = warm_up_epochs * math.ceil(len(X) / warm_up_batch)
    step = trainer(student, steps, refresh_every, stream("warm-up noise"))
    order = stream("warm-up order")
    for _ in range(warm_up_epochs):
        for batch in torch.from_numpy(order.permutation(len(X))).split(warm_up_batch):
            step(X[batch], Y[batch], batch)
    teacher = copy.deepcopy(student)
    step = trainer(student, passes * math.ceil(len(U) / 128), refresh_every, stream("perturbation"))
    order, teacher_noise = stream("order"), stream("teacher noise")
    for _ in range(passes):
        targets = pseudo_labels(teacher.predict(U, teacher_noise), Y)
        for batch in torch.from_numpy(order.permutation(len(U))).split(128):
            own = torch.from_numpy(order.integers(len(X), size=32))
            step(torch.cat([X[own], U[batch]]), torch.cat([Y[own], targets[batch]]), own)
            with torch.no_grad():
                for average, latest in zip(teacher.parameters(), student.parameters(), strict=True):
                    average.mul_(0.99).add_(latest, alpha=0.01)
    return teacher
