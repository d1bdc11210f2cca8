move-recorder row-prefix.txt --repair --format san
