move-recorder lift-and-place.txt --repair --format san
