move-recorder labelled-lines.txt --repair
