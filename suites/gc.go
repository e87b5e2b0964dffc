package suites

// Pod garbage collection. The scenario files are in fixtures/gc.
var _ = describeArea("gc")
