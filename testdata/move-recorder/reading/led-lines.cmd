move-recorder led-lines.txt --repair --format san
