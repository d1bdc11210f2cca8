move-recorder illegal-move-stands.jsonl --repair --format json
