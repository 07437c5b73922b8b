"""Each draw's whole posterior covariance, which alr itself never needs."""


def posterior_covariance(kriging, rows):
    explained, trends = kriging.cross_terms(rows)
    of_the_mean = trends[:, :, None] * trends[:, None]
    return kriging.kernel(rows, rows) - explained.mT @ explained + of_the_mean
