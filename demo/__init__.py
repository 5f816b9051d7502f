"""The Gradio page: a shell, and a package for each tab."""
