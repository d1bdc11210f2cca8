move-recorder late.txt --format san --fix '1. e4 e5 2. Nf3'
