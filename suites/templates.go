package suites

// Templates. The scenario files are in fixtures/templates.
var _ = describeArea("templates")
