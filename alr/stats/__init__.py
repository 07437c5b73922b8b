"""Statistics on plain arrays: areas under curves, intervals, rank tests and labels saved."""
