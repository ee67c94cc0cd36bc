"""The text and word lists behind the built-in model, from package registries."""
