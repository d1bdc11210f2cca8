move-recorder centre-cleared-for-signal.jsonl --repair --format pgn
