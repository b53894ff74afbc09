"""Word lists, and how a text divides into words, sentences, greeting and sign-off. Private."""
