atomic-sim moves '1k6/8/8/r3pP1K/8/8/8/8 w - e6 0 1'
