atomic-sim show 8/8/2nqp3/3p4/8/2N5/8/8 c3d5 --svg
