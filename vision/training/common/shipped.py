"""Gives a network the weights of a shipped model, so that training can go on from there."""

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from fistful_vision.common.pictures import Array

from .fit import Loss
from .models import MODELS

_USUAL_WEIGHT = 0.08  # About what training leaves before a batch norm. Its steps are made for that.


def load(network: nn.Module, name: str, loss_of: Loss) -> None:
    """A model's batch norms were folded away, so they are worked out again from one batch."""
    stored = _convolutions(name)
    folded: list[Tensor] = []

    def fill(part: nn.Conv2d, _: object) -> None:
        # Branches may be stored in another order than they run in, but differ in shape.
        place = [weights.shape for weights, _ in stored].index(part.weight.shape)
        weights, bias = (torch.tensor(each, dtype=torch.float32) for each in stored.pop(place))
        if part.bias is None:
            scale = weights.square().mean((1, 2, 3)).sqrt() / _USUAL_WEIGHT + 1e-6
            part.weight.data[:], folded[:] = weights / scale.view(-1, 1, 1, 1), (scale, bias)
        else:
            part.weight.data[:], part.bias.data[:] = weights, bias

    def unfold(part: nn.BatchNorm2d, given: tuple[Tensor]) -> None:
        (scale, bias), (variance, mean) = folded, torch.var_mean(given[0].float(), (0, 2, 3))
        part.running_mean, part.running_var = mean, variance
        part.weight.data, part.bias.data = scale * (variance + part.eps).sqrt(), scale * mean + bias

    every = list(network.eval().modules())
    hooks = [p.register_forward_pre_hook(fill) for p in every if isinstance(p, nn.Conv2d)]
    hooks += [p.register_forward_pre_hook(unfold) for p in every if isinstance(p, nn.BatchNorm2d)]
    with torch.no_grad():
        loss = loss_of(network, np.random.default_rng(0))
    print(f"{name}: as shipped, loss {loss:.4f}", flush=True)
    for hook in hooks:
        hook.remove()


def _convolutions(name: str) -> list[tuple[Array, Array]]:
    """The weights and biases of each, from the input onwards."""
    graph = onnx.load(MODELS / f"{name}.onnx").graph
    stored = {each.name: onnx.numpy_helper.to_array(each) for each in graph.initializer}
    for node in graph.node:
        if node.op_type in ("Cast", "DequantizeLinear") and node.input[0] in stored:
            scale = stored[node.input[1]] if len(node.input) > 1 else 1
            stored[node.output[0]] = (stored[node.input[0]].T * scale).T
    return [(stored[n.input[1]], stored[n.input[2]]) for n in graph.node if n.op_type == "Conv"]
