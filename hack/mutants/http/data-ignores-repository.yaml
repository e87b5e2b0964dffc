fault: A data source without an endpoint is refused, though the workflow has a repository.
rule: HTTP-16
scenarios: [http/data-bucket-in-repository]
edits:
  - in: engine/internal/pods
    replace: repository, err := r.Repository() if err != nil { return nil, fmt.Errorf("data.source
    with: repository, err := r.Repository(); if err = errors.New("it has no location"); err != nil { return nil, fmt.Errorf("data.source
