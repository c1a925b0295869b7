# A conflict spans files, and removing a file can make one, so each hook always checks the tree.

- id: entailer
  name: entailer
  description: Find the statements in the repository that cannot all be true.
  entry: scripts/hook.sh
  language: script
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: entailer-system
  name: entailer
  description: The same, with the entailer that is on PATH.
  entry: entailer
  language: system
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: entailer-fix
  name: entailer --fix
  description: The same, after mending the lines that a rename, a move or a new default made wrong.
  entry: scripts/hook.sh --fix
  language: script
  pass_filenames: false
  always_run: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: 3.2.0
