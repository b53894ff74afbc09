"""Finding private details, and hiding them behind placeholders or stand-ins. Private."""
