package suites

// DAGs. The scenario files are in fixtures/dag.
var _ = describeArea("dag")
