package suites

// Steps, loops and data. The scenario files are in fixtures/steps.
var _ = describeArea("steps")
