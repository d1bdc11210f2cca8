move-recorder two-rounds-log.jsonl --repair --format san
