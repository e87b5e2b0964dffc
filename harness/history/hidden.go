package history

import (
	"fmt"
	"regexp"
)

// StandInPrefix starts each [StandIn].
const StandInPrefix = "redacted-"

// StandIn is the word that takes the place of a hidden value in a saved history. Equal values have the same number.
func StandIn(number int) string { return fmt.Sprintf(StandInPrefix+"%03d", number) }

// StandIns matches each [StandIn] in a text.
var StandIns = regexp.MustCompile(StandInPrefix + `\d{3,}`)
