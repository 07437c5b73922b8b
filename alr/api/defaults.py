"""The methods that are used unless the user names others."""

SAMPLER = "ivr"
REGRESSOR = "gp"
INTERVAL_LEVEL = 0.9
