"""From stored regression runs to exhibits: what the reports of all regression studies share."""
