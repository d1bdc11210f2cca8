"""Times the package beside the command on a log of scores, and checks that their games agree.

Usage: python benchmark.py PATH/TO/move-recorder SITTINGS.jsonl.gz

Each line of the file is a sitting: {"options": ["--classes", SYMBOLS], "lines": [...]}.
"""

import gzip
import json
import subprocess
import sys
import time
from typing import Any

import numpy as np

import move_recorder


def frames_of(lines: list[str]) -> list[tuple[float, Any]]:
    frames = []
    for record in map(json.loads, lines):
        [scores] = [value for value in record.values() if isinstance(value, list)]
        frames.append((record.get("time", record.get("t")), np.array(scores, dtype="float32")))
    return frames


def seconds_to_push(frames: list[tuple[float, Any]], classes: str) -> tuple[float, list[Any]]:
    recorder = move_recorder.Recorder(classes=classes)
    began = time.perf_counter()
    for seconds, scores in frames:
        recorder.push(scores, time=seconds)
    games = recorder.finish()
    return time.perf_counter() - began, [json.loads(game.json()) for game in games]


def seconds_to_convert(frames: list[tuple[float, Any]], classes: str) -> float:
    """Everything but decoding: without repair, a recorder drops what follows a bad first board."""
    recorder = move_recorder.Recorder(classes=classes, repair=False)
    recorder.push(0)
    began = time.perf_counter()
    for seconds, scores in frames:
        recorder.push(scores, time=seconds)
    return time.perf_counter() - began


def main(command: str, path: str) -> None:
    count, whole, added, differing = 0, 0.0, 0.0, 0
    with gzip.open(path, "rt") as file:
        for sitting in map(json.loads, file):
            options, frames = sitting["options"], frames_of(sitting["lines"])
            classes = options[options.index("--classes") + 1]
            seconds, games = seconds_to_push(frames, classes)
            printed = subprocess.run(
                [command, "--repair", "--format", "json", *options],
                input="\n".join(sitting["lines"]),
                capture_output=True,
                text=True,
                check=False,
            ).stdout
            theirs = [json.loads(line) | {"file": None} for line in printed.splitlines()]
            differing += games != theirs
            count += len(frames)
            whole += seconds
            added += seconds_to_convert(frames, classes)
    print(f"{count} frames, {1e3 * whole / count:.3f} ms each")
    print(f"all but decoding: {1e3 * added / count:.3f} ms")
    print(f"sittings whose games differ from the command's: {differing}")


if __name__ == "__main__":
    main(*sys.argv[1:])
