"""Mentions, significant terms, and the representations that are built from them."""
