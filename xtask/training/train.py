"""Trains the network of board-vision on lessons from standard input, and writes it as ONNX.

`cargo xtask train` runs this, and draws the lessons. Each is the bytes of a square's view, and then
the map and the answers that `xtask/src/training/lessons.rs` describes.
"""

import argparse
import sys
import time
from pathlib import Path
from typing import BinaryIO

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn
from torch.nn import functional

HEIGHT, WIDTH, CHANNELS = 80, 48, 6
LESSON = np.dtype(
    [
        ("view", f"V{CHANNELS}", (HEIGHT, WIDTH)),
        ("map", np.uint8, (HEIGHT // 8, WIDTH // 8)),
        ("answers", "<f4", (6,)),
    ]
)
THINGS = 14
CELLS = 13
# After the cells come: hidden, beside the board, the eye's miss to the right and up, and the height.
OUTPUTS = CELLS + 5
FEATURES = 96

BATCH = 128
# Each step replaces so many of the lessons that are remembered, so each is seen about four times.
FRESH = 32
MEMORY = 128_000
RATE = 0.012


class Layer(nn.Module):
    """A convolution, normalised. The input of a `residual` one is added before it is rectified."""

    def __init__(self, inputs: int, outputs: int, size: tuple[int, int], stride: int, pad: int):
        super().__init__()
        self.convolution = nn.Conv2d(inputs, outputs, size, stride, pad, bias=False)
        self.norm = nn.BatchNorm2d(outputs)
        self.is_residual = inputs == outputs and stride == 1

    def forward(self, before: Tensor) -> Tensor:
        after: Tensor = self.norm(self.convolution(before))
        return (after + before if self.is_residual else after).relu_()

    def folded(self) -> tuple[Tensor, Tensor]:
        """The weights and biases of one convolution that does the work of both."""
        assert self.norm.running_var is not None and self.norm.running_mean is not None
        scale = self.norm.weight / (self.norm.running_var + self.norm.eps).sqrt()
        weights = self.convolution.weight * scale[:, None, None, None]
        return weights, self.norm.bias - scale * self.norm.running_mean


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = [
            Layer(CHANNELS, 16, (4, 4), 2, 1),
            Layer(16, 32, (3, 3), 2, 1),
            Layer(32, 32, (3, 3), 1, 1),
            Layer(32, 64, (3, 3), 2, 1),
            Layer(64, 64, (3, 3), 1, 1),
            Layer(64, 64, (3, 3), 1, 1),
            Layer(64, 96, (3, 3), 2, 1),
            Layer(96, 96, (3, 3), 1, 1),
            Layer(96, 96, (3, 3), 1, 1),
            Layer(96, FEATURES, (5, 3), 2, 0),
        ]
        self.lower = nn.Sequential(*self.layers[:6])
        self.upper = nn.Sequential(*self.layers[6:])
        # It draws the map, which only training asks for.
        self.mapper = nn.Linear(64, THINGS)
        self.head = nn.Linear(FEATURES, OUTPUTS)

    def forward(self, views: Tensor) -> tuple[Tensor, Tensor]:
        blocks = self.lower(views)
        outputs = self.head(self.upper(blocks).flatten(1))
        return outputs.float(), self.mapper(blocks.permute(0, 2, 3, 1)).float()


class Muon:
    """Momentum, made nearly orthogonal (Jordan and others, 2024). It learns from fewer lessons."""

    def __init__(self, weights: list[Tensor]):
        self.weights = weights
        self.momenta = [torch.zeros_like(weight) for weight in weights]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for weight, momentum in zip(self.weights, self.momenta, strict=True):
            assert weight.grad is not None
            momentum.lerp_(weight.grad, 0.07)
            matrix = weight.grad.lerp(momentum, 0.93).flatten(1).bfloat16()
            matrix /= matrix.norm() + 1e-9
            for _ in range(4):
                gram = matrix @ matrix.T
                matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
            weight.mul_(1 - 0.05 * rate)
            weight.sub_(matrix.view(weight.shape), alpha=0.2 * rate * matrix.shape[1] ** 0.5)


class Memory:
    """The latest lessons, from which each batch is drawn."""

    def __init__(self, source: BinaryIO, seed: int):
        self.source = source
        self.lessons = np.empty(MEMORY, LESSON)
        self.count = 0
        self.random = np.random.default_rng(seed)

    def read(self) -> None:
        data = self.source.read(FRESH * LESSON.itemsize)
        if len(data) < FRESH * LESSON.itemsize:
            sys.exit("the lessons ended early")
        self.lessons[self.count % MEMORY :][:FRESH] = np.frombuffer(data, LESSON)
        self.count += FRESH

    def batch(self) -> tuple[Tensor, Tensor, Tensor]:
        """The views, maps and answers of some lessons, half of them mirrored."""
        lessons = self.lessons[self.random.integers(min(self.count, MEMORY), size=BATCH)]
        mirrored = lessons[: BATCH // 2]
        mirrored["view"] = mirrored["view"][:, :, ::-1]
        mirrored["map"] = mirrored["map"][:, :, ::-1]
        mirrored["answers"][:, 3] *= -1
        pixels = torch.from_numpy(lessons["view"].view(np.uint8))
        views = pixels.view(BATCH, HEIGHT, WIDTH, CHANNELS).bfloat16().div_(64).sub_(2)
        maps = torch.from_numpy(lessons["map"]).long()
        return views.permute(0, 3, 1, 2), maps, torch.from_numpy(lessons["answers"])


def loss_of(outputs: Tensor, answers: Tensor) -> tuple[Tensor, Tensor]:
    """The loss, and the share of the pieces in view that are rightly named."""
    cell, hidden, beside = answers[:, 0].long(), answers[:, 1], answers[:, 2]
    in_view = (1 - hidden) * (1 - beside)
    is_piece = in_view * (cell > 0)
    logits = outputs[:, :CELLS]
    binary = functional.binary_cross_entropy_with_logits
    misses = functional.smooth_l1_loss(
        outputs[:, CELLS + 2 :], 4 * answers[:, 3:], reduction="none", beta=0.3
    )
    losses = (
        in_view * functional.cross_entropy(logits, cell, reduction="none", label_smoothing=0.004)
        + 0.7 * (1 - beside) * binary(outputs[:, CELLS], hidden, reduction="none")
        + 0.7 * (1 - hidden) * binary(outputs[:, CELLS + 1], beside, reduction="none")
        + 0.25 * is_piece * misses.sum(1)
    )
    return losses.mean(), (is_piece * (logits.argmax(1) == cell)).sum() / is_piece.sum()


def train(network: Network, memory: Memory, steps: int) -> None:
    kernels: list[Tensor] = [layer.convolution.weight for layer in network.layers]
    others = [weight for weight in network.parameters() if weight.dim() < 4]
    muon = Muon(kernels)
    adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    for _ in range(min(200, steps)):
        memory.read()
    named = 0.0
    for step in range(1, steps + 1):
        memory.read()
        views, maps, answers = memory.batch()
        with torch.autocast("cpu", dtype=torch.bfloat16):
            outputs, things = network(views)
        loss, share = loss_of(outputs, answers)
        loss += 2 * functional.cross_entropy(things.flatten(0, 2), maps.flatten())
        network.zero_grad()
        torch.autograd.backward(loss)
        rate = RATE * min(step / 100, 1.0, 0.01 + 1.4 * (1 - step / steps))
        adam.param_groups[0]["lr"] = rate
        adam.step()
        muon.step(rate)
        named += share.item()
        if step % 1000 == 0:
            minutes = time.process_time() / 60
            print(f"step {step} of {steps}, {minutes:.1f} min: {named / 10:.1f}% named", flush=True)
            named = 0.0


@torch.no_grad()
def export(network: Network, method: str) -> onnx.ModelProto:
    """The network from `views` to `features` and `outputs`, in half precision."""
    nodes: list[onnx.NodeProto] = []
    constants: list[TensorProto] = []

    def apply(operator: str, inputs: list[str], **attributes: list[int]) -> str:
        name = f"value{len(nodes)}"
        nodes.append(helper.make_node(operator, inputs, [name]))
        nodes[-1].attribute.extend(helper.make_attribute(*pair) for pair in attributes.items())
        return name

    def convolve(value: str, weights: Tensor, biases: Tensor, stride: int, pad: int) -> str:
        inputs = [value]
        for tensor in weights, biases:
            inputs.append(f"constant{len(constants)}")
            constants.append(
                numpy_helper.from_array(tensor.half().contiguous().numpy(), inputs[-1])
            )
        shape = list(weights.shape[2:])
        return apply("Conv", inputs, kernel_shape=shape, strides=[stride] * 2, pads=[pad] * 4)

    value = "views"
    for layer in network.layers:
        stride, pad = layer.convolution.stride[0], int(layer.convolution.padding[0])
        weights, biases = layer.folded()
        if layer.is_residual:
            weights[:, :, 1, 1] += torch.eye(len(weights))
        value = apply("Relu", [convolve(value, weights, biases, stride, pad)])
    nodes[-1].output[0] = "features"
    convolve("features", network.head.weight[:, :, None, None], network.head.bias, 1, 0)
    nodes[-1].output[0] = "outputs"

    def port(name: str, *shape: int) -> onnx.ValueInfoProto:
        return helper.make_tensor_value_info(name, TensorProto.FLOAT16, ["squares", *shape])

    inputs = [port("views", CHANNELS, HEIGHT, WIDTH)]
    outputs = [port("features", FEATURES, 1, 1), port("outputs", OUTPUTS, 1, 1)]
    graph = helper.make_graph(nodes, "board-vision", inputs, outputs, constants)
    opsets = [helper.make_opsetid("", 17)]
    return helper.make_model(graph, opset_imports=opsets, ir_version=8, doc_string=method)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--steps", type=int, required=True)
    arguments = parser.parse_args()
    # The other core draws the lessons.
    torch.set_num_threads(1)
    torch.manual_seed(arguments.seed)
    network = Network()
    for layer in network.layers:
        weight = layer.convolution.weight
        weight.data = weight.data.contiguous(memory_format=torch.channels_last)
    train(network, Memory(sys.stdin.buffer, arguments.seed), arguments.steps)
    method = f"cargo xtask train --seed {arguments.seed} --steps {arguments.steps}"
    model = export(network, f"Trained on simulated pictures alone, by: {method}")
    onnx.checker.check_model(model)
    onnx.save(model, arguments.file)


if __name__ == "__main__":
    main()
