"""Data that ships with AUM: fields, tasks, prompts, situations, presets, icons. Private."""
