atomic-sim moves '4k3/8/8/8/8/8/7p/4K2R w K - 0 1'
