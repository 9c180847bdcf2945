- id: lemmascope
  name: lemmascope
  description: Fails a commit whose Lean files hold a false or vacuous theorem statement.
  entry: lemmascope check --allow-empty
  language: python
  files: \.lean$
  require_serial: true # it has worker processes of its own
