"""The model catalogue, and the task classifier's weights, sentences and trainer. Private."""
