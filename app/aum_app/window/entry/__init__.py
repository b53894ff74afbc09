"""The screens before the pages: making a vault, unlocking it, and the first run."""
