"""Named grids, each with a protocol and a report."""
