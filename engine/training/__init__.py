"""Training word LSTMs and fine-tuning transformers."""
