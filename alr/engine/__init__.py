"""Runs a grid of cells and stores the results. It knows no particular study."""
