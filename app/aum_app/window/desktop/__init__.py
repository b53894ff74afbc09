"""What AUM asks of the desktop: clipboard, theme, screen lock, one instance, libraries."""
