"""Reading the user's own writing, measuring its habits, and suggesting from them. Private."""
