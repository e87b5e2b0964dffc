package results

import (
	"encoding/json"
	"fmt"
	"time"
)

// Default is a field that the engine adds to every Workflow, and that changes what one does.
type Default struct {
	// Field is its path below spec.
	Field string `json:"field"`
	Value any    `json:"value"`
}

func (d Default) String() string {
	value, _ := json.Marshal(d.Value)
	return fmt.Sprintf("spec.%s: %s", d.Field, value)
}

// Crash is a death of the controller in mid-run.
type Crash struct {
	At    time.Time `json:"at"`
	Cause string    `json:"cause"`
	// Playing lists the scenarios that were being played.
	Playing []string `json:"inFlight"`
	// LastLines are the end of the controller's log.
	LastLines string `json:"lastLines"`
}
