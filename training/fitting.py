"""Fit the built-in taxonomy's committee to some examples."""

import numpy as np
import torch
from examples import Examples
from torch import nn

from timbrary.arrays import Flags, Floats, Integers, Labels
from timbrary.descriptors.catalogue import descriptor_names
from timbrary.learn.committee import REGISTERS, Committee, Layer, network_inputs, register_of
from timbrary.learn.prototypes import Bearings
from timbrary.learn.scaling import Scaler, with_sizes

ORCHESTRA = ("strings/", "woodwind/", "brass/")
_FAMILY_WEIGHT = 1.5
_PITCH = descriptor_names("timbre").index("pitch")
_SHRINKAGE = 0.08
_REACH = 1.75  # registers: the deviation of the window that a prototype learns from
_LEAST_EVIDENCE = 0.03  # of a class's weight; with less in a register, its overall mean takes over
_NETWORKS, _WIDTH, _STEPS, _BATCH = 3, 512, 1600, 256


def fit_committee(examples: Examples) -> Committee:
    classes, members = np.unique(examples.labels, return_inverse=True)
    X, weights = examples.X, examples.weights.astype(np.float32)
    scaler, pitch = Scaler.fit(X), X[:, _PITCH]
    scores = scaler.soften(X)
    is_drum = np.char.startswith(classes, "drum/")
    features = with_sizes(scores)
    registers = _fit_registers(features, members, weights, register_of(pitch), is_drum)
    orchestra = np.flatnonzero([name.startswith(ORCHESTRA) for name in classes])
    rows = np.isin(members, orchestra)
    families = _fit_families(features[rows], examples.labels[rows], weights[rows])
    inputs = network_inputs(scores, pitch)
    networks = [_fit_network(inputs, members, weights, seed) for seed in range(_NETWORKS)]
    return Committee(classes, scaler, _PITCH, registers, families, orchestra, networks)


def _fit_registers(
    features: Floats, members: Integers, weights: Floats, registers: Integers, is_drum: Flags
) -> list[Layer]:
    """Class means that follow the pitch, under one covariance. A drum's pitch means little."""
    count, classes = len(REGISTERS), len(is_drum)
    shares = np.eye(classes, dtype=np.float32)[members] * (classes * weights[:, None])
    overall = shares.T @ features
    masses = np.array([shares[registers == r].sum(axis=0) for r in range(count)])
    sums = np.array([shares[registers == r].T @ features[registers == r] for r in range(count)])
    window = np.exp(-np.square((np.arange(count)[:, None] - np.arange(count)) / _REACH) / 2)
    masses, sums = window @ masses, np.tensordot(window, sums, 1)
    means = (sums + _LEAST_EVIDENCE * overall) / (masses + _LEAST_EVIDENCE)[..., None]
    means[:, is_drum] = overall[is_drum]
    means = np.concatenate([means, overall[None]]).astype(np.float32)
    masses = np.vstack([masses, shares[registers == count].sum(axis=0)])

    covariance = _covariance(features - means[registers, members], weights)
    middles = [mass @ centres / mass.sum() for centres, mass in zip(means, masses, strict=True)]
    return [_layer(*_bearings(*pair, covariance)) for pair in zip(means, middles, strict=True)]


def _fit_families(features: Floats, labels: Labels, weights: Floats) -> Layer:
    """What a family's instruments share carries over better than what marks any one of them."""
    names, members = np.unique(labels, return_inverse=True)
    family_of = np.unique(np.strings.partition(names, "/")[0], return_inverse=True)[1]
    shares = np.eye(len(ORCHESTRA), dtype=np.float32)[family_of[members]] * weights[:, None]
    shares /= shares.sum(axis=0)
    means = shares.T @ features
    covariance = _covariance(features - means[family_of[members]], shares.mean(axis=1))
    directions, offsets = _bearings(means, means.mean(axis=0), covariance)
    return _layer(_FAMILY_WEIGHT * directions[:, family_of], _FAMILY_WEIGHT * offsets[family_of])


def _covariance(residuals: Floats, weights: Floats) -> Floats:
    residuals = residuals * np.sqrt(weights)[:, None]
    covariance = (residuals.T @ residuals).astype(float)
    typical = covariance.diagonal().mean() * np.eye(len(covariance))
    return (1 - _SHRINKAGE) * covariance + _SHRINKAGE * typical


def _bearings(centres: Floats, middle: Floats, covariance: Floats) -> tuple[Floats, Floats]:
    bearings = Bearings.of(centres - middle, covariance)
    return bearings.weights, bearings.offsets - middle @ bearings.weights


def _fit_network(
    inputs: Floats, members: Integers, weights: Floats, seed: int
) -> tuple[Layer, ...]:
    torch.manual_seed(seed)
    hidden, last = nn.Linear(inputs.shape[1], _WIDTH), nn.Linear(_WIDTH, int(members.max()) + 1)
    network = nn.Sequential(nn.Dropout(0.2), hidden, nn.ReLU(), nn.Dropout(0.2), last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.3, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, _STEPS, pct_start=0.1)
    X, y = torch.tensor(inputs), torch.tensor(members)
    for rows in torch.multinomial(torch.tensor(weights), _STEPS * _BATCH, True).split(_BATCH):
        outputs = network(X[rows] + 0.2 * torch.randn(_BATCH, X.shape[1]))
        optimiser.zero_grad()
        nn.functional.cross_entropy(outputs, y[rows], label_smoothing=0.05).backward()
        optimiser.step()
        schedule.step()
    with torch.no_grad():
        return tuple(_layer(each.weight.numpy().T, each.bias.numpy()) for each in (hidden, last))


def _layer(weights: Floats, biases: Floats) -> Layer:
    return Layer(weights.astype(np.float16), biases.astype(np.float32))
