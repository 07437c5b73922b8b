"""Multi-view active learning with boosting and hierarchical sampling (Yao, An and Song 2017)."""
