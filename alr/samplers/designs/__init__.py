"""What the samplers that minimise a Gaussian process's uncertainty share."""
