move-recorder stray-number.txt --repair --format san
