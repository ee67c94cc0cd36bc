"""One module a format. Each has `mask(text, options)`; see `meant.prose.mask`."""
