"""Measuring accuracy, fitting the combined answer, and keeping the figures."""
