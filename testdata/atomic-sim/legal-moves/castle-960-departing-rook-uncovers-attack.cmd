atomic-sim moves 'Qr3k2/8/8/8/8/8/6K1/8 b q - 0 1' --chess960
