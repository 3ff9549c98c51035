"""Measures, reference corpora, comparisons, and the papers' experiments."""
