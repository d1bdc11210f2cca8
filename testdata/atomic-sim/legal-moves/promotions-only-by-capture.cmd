atomic-sim moves '2NnN3/2P1P3/8/8/8/8/8/K6k w - - 0 1'
