fault: An HTTP artifact's headers are not sent.
rule: ARTIFACT-07
scenarios: [artifacts/http]
edits:
  - in: engine/internal/artifact
    replace: 'request.Header.Add(header.Name, header.Value)'
    with: '_ = header'
