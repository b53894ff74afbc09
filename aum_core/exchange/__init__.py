"""The plain files that users bring and take away: their model, and the log. Private."""
