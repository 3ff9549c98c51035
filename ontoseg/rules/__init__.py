"""Rules that find things in tokens: those compiled from labels, and those written in JAPE."""
