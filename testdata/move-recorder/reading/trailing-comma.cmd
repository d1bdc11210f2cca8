move-recorder trailing-comma.txt --repair --format san
