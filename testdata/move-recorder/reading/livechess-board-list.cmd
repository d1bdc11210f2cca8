move-recorder livechess-board-list.jsonl --repair --format pgn
