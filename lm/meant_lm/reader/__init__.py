"""The reader: an encoder that reads a sentence once and says which words it doubts."""
