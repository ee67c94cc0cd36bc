"""The writer's own words: lists, bans, dialect, terms and other languages."""
