move-recorder illegal-move-stands.jsonl --repair --format pgn --tags names.csv
