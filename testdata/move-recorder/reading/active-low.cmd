move-recorder active-low.txt --repair --format san
