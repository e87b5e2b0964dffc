fault: A field that an item lacks is passed on as a tag.
rule: STEPS-24
scenarios: [steps/item-field-missing]
edits:
  - in: engine/internal/core/loops
    replace: |
      return instances, checkTags(step, scope, instances)
    with: |
      return instances, nil
