import subprocess
from pathlib import Path

import numpy as np
import pytest

import move_recorder

VIDEO = Path(__file__).parents[3] / "testdata/game.mp4"
LEGAL = "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7+ Ke7 Nd5#"


def sans(games):
    return [" ".join(move.san for move in game.moves) for game in games]


@pytest.fixture(scope="module")
def frames():
    """The simulated sample at 30 frames a second, with its channels as OpenCV has them."""
    options = ["-r", "30", "-f", "rawvideo", "-pix_fmt", "bgr24", "-"]
    pixels = subprocess.check_output(["ffmpeg", "-v", "error", "-i", VIDEO, *options])
    return np.frombuffer(pixels, np.uint8).reshape(-1, 360, 640, 3)


def test_a_video_by_its_path():
    assert sans(move_recorder.read(VIDEO)) == [LEGAL]
    with pytest.raises(FileNotFoundError):
        move_recorder.read("none.mp4")


@pytest.mark.parametrize("channels", [slice(None), slice(None, None, -1), 1])
def test_frames_in_any_order_of_channels_or_grey(frames, channels):
    times = np.arange(len(frames)) / 30
    assert sans(move_recorder.record(frames[..., channels], times)) == [LEGAL]


def test_a_photograph_by_its_path(tmp_path):
    path = tmp_path / "start.png"
    subprocess.check_call(["ffmpeg", "-v", "error", "-i", VIDEO, "-frames:v", "1", path])
    recorder = move_recorder.Recorder()
    recorder.push(path)
    assert recorder.trouble() is None
    assert sans(recorder.games()) == [""]


def test_the_position_in_one_picture(frames, tmp_path):
    fen, unsure = move_recorder.position(frames[0])
    assert fen == "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
    covered = frames[0].copy()
    covered[:, 400:] = 90
    assert len(move_recorder.position(covered)[1]) > len(unsure)
    with pytest.raises(ValueError, match="no chess board"):
        move_recorder.position(np.zeros_like(covered))
    with pytest.raises(ValueError, match="none.jpg cannot be read"):
        move_recorder.position(str(tmp_path / "none.jpg"))


def test_pictures_of_no_board_say_so():
    recorder = move_recorder.Recorder()
    recorder.push(np.zeros((360, 640, 3), np.uint8))
    assert recorder.trouble() == "no chess board was found"
    with pytest.raises(ValueError, match="no chess board.*corners="):
        recorder.finish()
    with pytest.raises(ValueError, match="uint8 and not of float64"):
        recorder.push(np.zeros((360, 640, 3)))
    with pytest.raises(ValueError, match="the limit is 64 million"):
        recorder.push(np.broadcast_to(np.uint8(0), (20000, 20000, 3)))
