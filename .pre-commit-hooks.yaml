- id: meant
  name: Meant
  description: Marks the word that you did not mean, in prose and comments.
  entry: meant check
  language: python
  types: [text]
  # Meant spreads the files over the cores itself.
  require_serial: true
