move-recorder forfeit.jsonl --repair --format pgn
