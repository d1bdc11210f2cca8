move-recorder eight-bytes.txt --repair --format san
