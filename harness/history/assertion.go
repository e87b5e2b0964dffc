package history

// Assertion is one that a spec in Go has made. Its code is not saved, so the judge goes by this record.
type Assertion struct {
	// Place is the file and the line, such as hooks.go:42.
	Place string `json:"place"`
	// Failures is empty if it held.
	Failures []Failure `json:"failures,omitempty"`
}

// Failure is one way in which an assertion did not hold.
type Failure struct {
	// Check is the kind of expectation, such as `tree`, or "" for any other matcher.
	Check   string `json:"check,omitempty"`
	Message string `json:"message"`
	// Excuse names the lag, outside the engine, that could have caused it.
	Excuse string `json:"excuse,omitempty"`
}

// Log is what a spec in Go has read of a container's output.
type Log struct {
	Pod       string `json:"pod"`
	Container string `json:"container"`
	Text      string `json:"text"`
}
