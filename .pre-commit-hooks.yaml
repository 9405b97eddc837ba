- id: verify239
  name: verify239
  description: Checks each changed config and golden against the other.
  language: python
  entry: verify239 run --quiet
  files: (?i)(^|/)(configs/[^/]+\.ya?ml|golden/[^/]+\.txt|[^/]+\.golden\.txt)$
  require_serial: true
