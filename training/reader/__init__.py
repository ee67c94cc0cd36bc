"""Fine-tunes distilroberta into the reader, and exports it in int8."""
