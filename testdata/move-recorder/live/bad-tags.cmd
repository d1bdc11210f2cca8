move-recorder two-boards.jsonl --tags bad-tags.csv
