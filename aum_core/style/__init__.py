"""Measuring a voice, and checking a draft against it. Private."""
