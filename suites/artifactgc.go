package suites

// Artifact garbage collection. The scenario files are in fixtures/artifact-gc.
var _ = describeArea("artifact-gc")
