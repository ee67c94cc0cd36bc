- id: meant
  name: Meant
  description: Marks the word that you did not mean, in prose and comments.
  entry: meant check
  language: python
  types: [text]
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
  # Meant spreads the files over the cores itself.
  require_serial: true

- id: meant-commit-msg
  name: Meant (commit message)
  description: Marks the word that you did not mean in a commit message.
  entry: meant check --language git-commit
  language: python
  stages: [commit-msg]
  minimum_pre_commit_version: 3.2.0
