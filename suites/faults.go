package suites

// Faults. The scenario files are in fixtures/faults.
var _ = describeArea("faults")
