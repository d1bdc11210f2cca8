"""A simulated piece detector: a pinhole camera that looks at cones on a board."""

import chess
import numpy as np


class Detector:
    def __init__(self, elevation, bearing):
        up, turn = np.radians([elevation, bearing])
        back = np.array([np.cos(up) * np.sin(turn), -np.cos(up) * np.cos(turn), np.sin(up)])
        right = np.array([np.cos(turn), np.sin(turn), 0])
        self.eye = np.array([4, 4, 0]) + 18 * back
        self.axes = np.array([right, np.cross(right, back), -back])
        self.corners = self.project([[0, 0, 0], [8, 0, 0], [8, 8, 0], [0, 8, 0]])

    def project(self, points):
        seen = (np.array(points) - self.eye) @ self.axes.T
        return seen[:, :2] / seen[:, 2:] * 1500 + [960, 540]

    def detect(self, board):
        boxes, labels = [], []
        for square, piece in board.piece_map().items():
            x, y = chess.square_file(square) + 0.5, chess.square_rank(square) + 0.5
            base = [
                [x + 0.33 * np.cos(a), y + 0.33 * np.sin(a), 0] for a in np.arange(16) * np.pi / 8
            ]
            outline = self.project([*base, [x, y, 0.7 + 0.17 * piece.piece_type]])
            boxes.append([*outline.min(axis=0), *outline.max(axis=0)])
            labels.append(piece.symbol())
        return boxes, labels, [0.9] * len(boxes)
