atomic-sim moves '1r5k/p7/8/8/8/8/5B1P/1K6 w - - 0 1'
