"""The steps that all methods share, from a Segmentation to titled segments."""
