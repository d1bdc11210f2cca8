move-recorder own-words.txt --repair --pattern '(?<lift>\w\d) open|(?<place>\w\d) shut'
