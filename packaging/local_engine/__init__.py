"""The two ways to a wheel of llama-cpp-python: from its makers, and from its source."""
