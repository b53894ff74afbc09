"""AUM without its window. Programs use `aum_core.services` and `aum_core.domain`."""
