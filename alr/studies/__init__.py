"""Active learning for regression: one protocol, its analysis, and the reports on it."""
