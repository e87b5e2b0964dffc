package suites

// Resource templates. The scenario files are in fixtures/resources.
var _ = describeArea("resources")
