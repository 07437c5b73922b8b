"""Data sets, scaling, pools and random streams."""
