"""Puts this folder on the path, so that the engines' tests find `corpus` and `examples`."""
