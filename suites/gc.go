package suites

var _ = describeArea("gc", "Pod garbage collection")
