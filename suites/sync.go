package suites

var _ = describeArea("sync", "Locks and parallelism")
