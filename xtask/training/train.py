"""Trains the network of board-vision on lessons from standard input, and writes it as ONNX.

`cargo xtask train` runs this, and draws the lessons. Each is the bytes of a square's view, and then
the map and the answers that `xtask/src/training/lessons.rs` describes.
"""

import argparse
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn
from torch.nn import functional

HEIGHT, WIDTH, CHANNELS = 80, 48, 6
MAP = (HEIGHT // 8, WIDTH // 8)
# The bytes of a lesson's view, of its map, and of its six answers.
PARTS = [HEIGHT * WIDTH * CHANNELS, MAP[0] * MAP[1], 6 * 4]
THINGS = 14
CELLS = 13
# After the cells come: hidden, beside the board, the eye's miss to the right and up, and the height.
OUTPUTS = CELLS + 5
FEATURES = 96

BATCH = 128
# Each step replaces so many of the lessons that are remembered, so each is seen two or three times.
FRESH = 48
MEMORY = 144_000
RATE = 0.008
DECAY = 0.05
# By how much each plane of a view is scaled and shifted at random, as another camera might.
GAINS = [0.15, 0.3, 0.3, 0.15, 0.15, 0.0]
SHIFTS = [0.15, 0.12, 0.08, 0.0, 0.05, 0.0]
# What the map counts for beside the answers.
MAP_WEIGHT = 4

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")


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
        lower = [
            Layer(CHANNELS, 16, (4, 4), 2, 1),
            Layer(16, 48, (3, 3), 2, 1),
            Layer(48, 48, (3, 3), 1, 1),
            Layer(48, 80, (3, 3), 2, 1),
            Layer(80, 80, (3, 3), 1, 1),
            Layer(80, 80, (3, 3), 1, 1),
        ]
        upper = [
            Layer(80, 112, (3, 3), 2, 1),
            Layer(112, 112, (3, 3), 1, 1),
            Layer(112, FEATURES, (5, 3), 2, 0),
        ]
        self.layers = lower + upper
        self.lower = nn.Sequential(*lower)
        self.upper = nn.Sequential(*upper)
        # It draws the map, which only training asks for.
        self.mapper = nn.Linear(80, THINGS)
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
    def step(self, rate: Tensor) -> None:
        for weight, momentum in zip(self.weights, self.momenta, strict=True):
            assert weight.grad is not None
            momentum.lerp_(weight.grad, 0.07)
            matrix = weight.grad.lerp(momentum, 0.93).flatten(1).bfloat16()
            matrix /= matrix.norm() + 1e-9
            for _ in range(4):
                gram = matrix @ matrix.T
                matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
            weight.mul_(1 - DECAY * rate)
            weight.addcmul_(matrix.view(weight.shape), rate, value=-0.2 * matrix.shape[1] ** 0.5)


class Memory:
    """The latest lessons, from which each batch is drawn."""

    def __init__(self, source: BinaryIO):
        self.source = source
        self.lessons = torch.empty(MEMORY, sum(PARTS), dtype=torch.uint8, device=DEVICE)
        self.count = 0
        self.chosen = torch.zeros(BATCH, dtype=torch.long, device=DEVICE)
        self.spreads = torch.tensor([GAINS, SHIFTS], device=DEVICE)

    def advance(self) -> None:
        """Reads some more lessons, and chooses those of the next batch."""
        data = bytearray(self.source.read(FRESH * sum(PARTS)))
        if len(data) < FRESH * sum(PARTS):
            sys.exit("the lessons ended early")
        fresh = torch.frombuffer(data, dtype=torch.uint8).view(FRESH, -1)
        self.lessons[self.count % MEMORY :][:FRESH] = fresh
        self.count += FRESH
        self.chosen.random_(min(self.count, MEMORY))

    def batch(self) -> tuple[Tensor, Tensor, Tensor]:
        """The views, maps and answers of the chosen lessons, half of them mirrored."""
        pixels, maps, numbers = self.lessons[self.chosen].split_with_sizes(PARTS, 1)
        pixels = pixels.view(BATCH, HEIGHT, WIDTH, CHANNELS)
        maps = maps.view(BATCH, *MAP).long()
        answers = numbers.contiguous().view(torch.float32)
        half = BATCH // 2
        pixels[:half] = pixels[:half].flip(2)
        maps[:half] = maps[:half].flip(2)
        answers[:half, 3] *= -1

        errors = self.spreads * torch.randn(BATCH, 2, CHANNELS, device=DEVICE)
        gains, shifts = errors.repeat(1, 1, WIDTH).bfloat16().split_with_sizes([1, 1], 1)
        rows = pixels.flatten(2).bfloat16().div_(64).sub_(2).mul_(1 + gains).add_(shifts)
        return rows.view(pixels.shape).permute(0, 3, 1, 2), maps, answers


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
        + 0.7 * binary(outputs[:, CELLS], hidden, reduction="none")
        + 0.7 * (1 - hidden) * binary(outputs[:, CELLS + 1], beside, reduction="none")
        + 0.25 * is_piece * misses.sum(1)
    )
    return losses.mean(), (is_piece * (logits.argmax(1) == cell)).sum() / is_piece.sum()


def recorded(learn: Callable[[], None]) -> Callable[[], None]:
    """The same work as a CUDA graph. Without one, a GPU would mostly wait for Python."""
    stream = torch.cuda.Stream()
    torch.cuda.synchronize()
    with torch.cuda.stream(stream):
        learn()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph, stream=stream):
        learn()
    replay: Callable[[], None] = graph.replay
    return replay


def train(network: Network, memory: Memory, steps: int) -> None:
    rate = torch.zeros((), device=DEVICE)
    named = torch.zeros((), device=DEVICE)
    muon = Muon([layer.convolution.weight for layer in network.layers])
    others = [weight for weight in network.parameters() if weight.dim() < 4]
    is_gpu = DEVICE.type == "cuda"
    adam = torch.optim.AdamW(others, rate, (0.9, 0.98), fused=True, capturable=is_gpu)

    def learn() -> None:
        views, maps, answers = memory.batch()
        with torch.autocast(DEVICE.type, dtype=torch.bfloat16, cache_enabled=False):
            outputs, things = network(views)
        loss, share = loss_of(outputs, answers)
        loss += MAP_WEIGHT * functional.cross_entropy(things.flatten(0, 2), maps.flatten())
        network.zero_grad()
        torch.autograd.backward(loss)
        adam.step()
        muon.step(rate)
        named.add_(share)

    for _ in range(min(200, steps)):
        memory.advance()
    take_step = recorded(learn) if is_gpu else learn
    start = time.monotonic()
    for step in range(1, steps + 1):
        memory.advance()
        rate.fill_(RATE * min(step / 100, 1.0, 0.01 + 1.2 * (1 - step / steps)))
        take_step()
        if step % 1000 == 0:
            minutes = (time.monotonic() - start) / 60
            print(f"step {step} of {steps}, {minutes:.1f} min: {named / 10:.1f}% named", flush=True)
            named.zero_()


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
    # The other cores draw the lessons.
    torch.set_num_threads(1)
    torch.manual_seed(arguments.seed)
    network = Network().to(DEVICE)
    for layer in network.layers:
        weight = layer.convolution.weight
        weight.data = weight.data.contiguous(memory_format=torch.channels_last)
    train(network, Memory(sys.stdin.buffer), arguments.steps)
    method = f"cargo xtask train --seed {arguments.seed} --steps {arguments.steps}"
    model = export(network.cpu(), f"Trained on simulated pictures alone, by: {method}")
    onnx.checker.check_model(model)
    onnx.save(model, arguments.file)


if __name__ == "__main__":
    main()
