package suites

var _ = describeArea("dag", "DAGs")
