"""The active learning protocol that the regression studies share."""
