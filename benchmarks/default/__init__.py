"""What the default method's fitting and benchmarks share."""
