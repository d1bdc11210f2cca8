warp-walk trace.in --compare
