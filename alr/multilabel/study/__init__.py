"""Semi-supervised learning for multi-label tables: the study of Ge and Huang."""
