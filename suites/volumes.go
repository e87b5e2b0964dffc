package suites

// Volume claims and disruption budgets. The scenario files are in fixtures/volumes.
var _ = describeArea("volumes")
