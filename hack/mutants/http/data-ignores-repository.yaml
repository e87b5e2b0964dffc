fault: A data source is not completed from the repository.
rule: HTTP-16
scenarios: [http/data-bucket-in-repository]
edits:
  - in: engine/internal/pods
    replace: source.Location = source.InRepository(repository)
    with: _ = repository
