"""Compiled building blocks that samplers and regressors share."""
