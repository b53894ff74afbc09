"""Model downloads, the embedder and the task classifier. Private."""
