move-recorder two-boards.jsonl --fix 2:3=c4 --format san
