move-recorder summer-time.jsonl --format pgn
