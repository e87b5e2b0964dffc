package suites

// HTTP and data templates. The scenario files are in fixtures/http.
var _ = describeArea("http")
