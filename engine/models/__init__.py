"""The catalogue of models, and a scorer for each family."""
