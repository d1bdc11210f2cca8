move-recorder repeated-counter.jsonl --repair --format san
