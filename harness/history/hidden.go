package history

import (
	"fmt"
	"regexp"
)

// StandIn is the word that takes the place of a hidden value in a saved history. Equal values have the same number.
func StandIn(number int) string { return fmt.Sprintf("redacted-%03d", number) }

// StandIns matches each [StandIn] in a text.
var StandIns = regexp.MustCompile(`redacted-\d{3,}`)
