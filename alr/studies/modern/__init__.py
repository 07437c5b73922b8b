"""Samplers and regressors beyond the thesis, measured against its best: IRD with ridge."""
