atomic-sim moves '1r5k/6p1/8/8/8/6R1/8/1K6 w - - 0 1'
