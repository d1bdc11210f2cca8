warp-walk --back bounce two-steps-back.in
