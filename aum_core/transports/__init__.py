"""The only code that reaches a writer. Private: only the gate imports it."""
