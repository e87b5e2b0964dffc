package suites

// Memoization. The scenario files are in fixtures/memoize.
var _ = describeArea("memoize")
