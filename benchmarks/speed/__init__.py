"""Speed beside the peers: `python -m benchmarks.speed [NAME]...`."""
