move-recorder nowhere.txt
