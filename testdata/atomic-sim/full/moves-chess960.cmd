atomic-sim moves --chess960 '4k3/8/8/8/8/8/7P/4K2R w K'
