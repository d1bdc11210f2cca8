move-recorder quotes-in-json.jsonl --format pgn
