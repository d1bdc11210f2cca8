atomic-sim moves '1r4k1/8/8/1n6/8/1R6/8/1K6 w - - 0 1'
