move-recorder scores.jsonl --repair
