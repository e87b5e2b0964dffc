package suites

// Locks and parallelism. The scenario files are in fixtures/sync.
var _ = describeArea("sync")
