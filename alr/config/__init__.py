"""Turns Hydra configs and overrides into plans for the engine."""
