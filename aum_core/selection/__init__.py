"""The payload objective and its selectors. Pure numpy. Private."""
