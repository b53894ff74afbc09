"""The My model page."""
