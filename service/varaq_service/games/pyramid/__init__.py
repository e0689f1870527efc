"""Pyramid and Double Pyramid, the solitaires of pairs that make 13."""
