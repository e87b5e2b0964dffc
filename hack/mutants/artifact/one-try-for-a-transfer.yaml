fault: A transfer is given up after a second try.
rule: ARTIFACT-32
scenarios: [artifacts/store-outage]
edits:
  - in: engine/internal/artifact
    replace: 'pause > lastPause'
    with: 'pause > firstPause'
