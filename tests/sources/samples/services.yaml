# Two documents.
base: &base
  ports: [80, "443"]
  note: >
    folded
    text
web:
  <<: *base
  name: &name !Ref site
  alias: *name
  nothing:
  none: {}
---
- a/b~: ""
