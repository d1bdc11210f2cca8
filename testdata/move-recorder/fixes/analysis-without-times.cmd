move-recorder analysis-without-times.txt --fix 11=end --format san
