fault: The budget is kept after the workflow has ended.
rule: VOLUME-11
scenarios: [volumes/budget-lasts-through-exit-handler, volumes/budget-keeps-own-selector]
edits:
  - in: engine/internal/core/volumes
    replace: |-
      k.remove(k.budgetRef())
    with: |-
      k.budgetRef()
