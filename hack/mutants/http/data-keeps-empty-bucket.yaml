fault: A data source takes all from the repository but its bucket.
rule: HTTP-17
scenarios: [http/data-key-in-repository]
edits:
  - in: engine/internal/pods
    replace: source.Location = source.InRepository(r.Workflow.Repository())
    with: if source.S3 != nil && source.S3.Bucket != "" { source.Location = source.InRepository(r.Workflow.Repository()) }
