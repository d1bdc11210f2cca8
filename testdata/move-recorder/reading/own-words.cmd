move-recorder own-words.txt --repair --pattern '\[(?<time>[\d.]+)\] reed (?:(?<lift>\w\d) open|(?<place>\w\d) closed)' --format san
