"""The solver's parts: planning, loading, caching and taking turns."""
