move-recorder two-boards.jsonl --fix 3:3=end --format san
