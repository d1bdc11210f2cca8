import io
import json
import os
import re
import sys
import threading
from pathlib import Path

import chess.pgn
import pytest
from conftest import CLASSES
from detector import Detector

import move_recorder

ITALIAN = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR",
    "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR",
    "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR",
    "r1bqkbnr/pppp1ppp/2n5/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R",
]


def test_attributes_are_the_json_fields():
    [game] = move_recorder.record(ITALIAN, times=[0, 5, 9, 40])
    fields = json.loads(game.json())
    assert len(game.moves) == 5 and game.notes
    for name in ["moves", "notes"]:
        for ours, theirs in zip(getattr(game, name), fields.pop(name), strict=True):
            assert {key: getattr(ours, key) for key in theirs} == theirs
    assert {key: getattr(game, key) for key in fields} == fields


def test_live_updates_and_clocks_reach_the_pgn(boards, sans):
    recorder = move_recorder.Recorder(tags={"White": 'A "B"'})
    updates = []
    for ply, board in enumerate(boards):
        recorder.push(board, time=10 * ply)
        recorder.clock(300 - ply, 300 - ply, "white" if board.turn else "black", 10 * ply + 1)
        assert len(recorder.games()[0].moves) == ply
        updates += recorder.updates()
    assert [update.san for update in updates if update.kind == "moved"] == sans
    [game] = recorder.finish()
    read = chess.pgn.read_game(io.StringIO(game.pgn()))
    assert (read.end().board(), read.headers["Result"]) == (boards[-1], "1-0")
    assert [node.clock() for node in read.mainline()] == [300 - ply for ply in range(1, 8)]


def test_a_correction_holds_until_it_is_withdrawn():
    recorder = move_recorder.Recorder()
    recorder.push("\n".join(ITALIAN))
    [before] = recorder.finish()
    recorder.correct(f"3={before.moves[2].alternatives[0]}")
    assert recorder.games()[0].moves[2].san == before.moves[4].san
    with pytest.raises(ValueError, match="cannot hold"):
        recorder.correct("1=Qh5")
    assert recorder.withdraw(f"3={before.moves[2].alternatives[0]}")
    assert recorder.games() == [before]


def test_without_repair_a_gap_breaks_the_game():
    [game] = move_recorder.record(ITALIAN, repair=False)
    assert (game.status, len(game.moves)) == ("broken", 2)


def test_a_log_file_is_read_past_a_damaged_board(tmp_path):
    log = tmp_path / "log.txt"
    log.write_text("\n".join([*ITALIAN[:2], ITALIAN[2][:-1], ITALIAN[2]]), encoding="utf-16")
    with pytest.warns(UserWarning, match="line 3"):
        [game] = move_recorder.read(log)
    assert ([move.san for move in game.moves], game.file) == (["e4", "e5"], str(log))
    with pytest.raises(FileNotFoundError):
        move_recorder.read(tmp_path / "none.txt")


@pytest.mark.parametrize(
    "options", [{"variant": "go"}, {"classes": "PNP"}, {"start": "8/8"}, {"settle": -1}]
)
def test_a_bad_option_is_refused(options):
    with pytest.raises(ValueError):
        move_recorder.Recorder(**options)


def test_pages_show_the_doubts_and_keep_names_as_text():
    games = move_recorder.record(ITALIAN, tags={"White": "<b>Anna"})
    for html in [games[0]._repr_html_(), move_recorder.review(games)]:
        assert "<svg" in html and "could be" in html and "Anna" in html
        assert "<b>Anna" not in html


def test_other_threads_run_while_it_decodes():
    recorder, text = move_recorder.Recorder(), "\n".join(ITALIAN * 200)
    is_decoding, seen, gate = False, [], threading.Event()
    other = threading.Thread(target=lambda: (gate.wait(), seen.append(is_decoding)))
    other.start()
    # With so long an interval, the other thread only runs if this one lets go of the lock.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        gate.set()
        is_decoding = True
        for _ in range(20):
            if not seen:
                recorder.push(text)
        is_decoding = False
    finally:
        sys.setswitchinterval(interval)
    other.join()
    assert seen == [True]


def test_the_readme_examples_print_what_they_show(boards, scores, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    own = Path(__file__).parent.parent / "README.md"
    readme = Path(os.environ.get("MANUAL", own)).read_text()
    examples = re.findall(r"```python\n(.*?)```", readme, re.DOTALL)
    detector = Detector(50, 0)
    names = {
        "camera": [(seconds, seconds) for seconds in range(len(boards))],
        "classify": lambda frame: scores[frame],
        "detect": lambda frame: detector.detect(boards[frame]),
        "corners": detector.corners,
    }
    assert len(examples) >= 3 and CLASSES in examples[0]
    for example in examples:
        exec(example, names)  # noqa: S102
        printed = capsys.readouterr().out
        for shown in re.findall(r"# prints (.*)", example):
            assert shown in printed
