package scenario

import "strings"

// Rejection is part of the reason for which the API server may refuse a Workflow.
type Rejection string

// Accepts reports whether the API server's message gives this reason. `true` and `false` name none.
func (r Rejection) Accepts(message string) bool {
	// The Workflow's name comes before the reason, and often tells of its fault too.
	if _, reason, found := strings.Cut(message, " is invalid: "); found {
		message = reason
	}
	part := strings.TrimSpace(string(r))
	return part != "" && !strings.EqualFold(part, "true") && !strings.EqualFold(part, "false") && strings.Contains(message, part)
}
