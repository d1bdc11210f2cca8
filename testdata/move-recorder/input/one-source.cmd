move-recorder two-sources.jsonl --source 202 --format san
