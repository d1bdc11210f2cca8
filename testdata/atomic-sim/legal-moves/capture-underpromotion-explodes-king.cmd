atomic-sim moves '1k6/8/8/8/8/8/7p/5KR1 b - - 0 1'
