package suites

// Invalid workflows. The scenario files are in fixtures/invalid.
var _ = describeArea("invalid")
