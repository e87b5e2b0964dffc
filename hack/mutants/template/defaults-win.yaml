fault: templateDefaults override what a template sets.
rule: TEMPLATE-07
edits:
  - in: engine/internal/library
    replace: overlay(&defaults, written)
    with: overlay(written, &defaults)
