"""Ziang Liu's thesis on unsupervised active learning for regression: its report and its check."""
