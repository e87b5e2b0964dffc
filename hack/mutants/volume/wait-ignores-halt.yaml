fault: A workflow that waits for a claim heeds neither a shutdown nor its deadline.
rule: VOLUME-08
scenarios: [volumes/shutdown-while-over-quota, volumes/deadline-while-over-quota]
edits:
  - in: engine/internal/core
    replace: |-
      p.provide(halt)
    with: |-
      p.provide(nil)
