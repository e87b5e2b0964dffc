fault: A data source takes all from the repository but its bucket.
rule: HTTP-17
scenarios: [http/data-key-in-repository]
edits:
  - in: engine/internal/pods
    replace: source.Location = source.InRepository(repository)
    with: "bucket := source.S3.Bucket; source.Location = source.InRepository(repository); source.S3.Bucket = bucket"
