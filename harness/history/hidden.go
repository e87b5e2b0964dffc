package history

import (
	"encoding/json"
	"fmt"
	"regexp"
)

// StandInPrefix starts each [StandIn].
const StandInPrefix = "redacted-"

// StandIn is the word that takes the place of a hidden value in a saved history. Equal values have the same number.
func StandIn(number int) string { return fmt.Sprintf(StandInPrefix+"%03d", number) }

// StandIns matches each [StandIn] in a text.
var StandIns = regexp.MustCompile(StandInPrefix + `\d{3,}`)

// HoldsStandIn reports whether there is a [StandIn] anywhere in a value.
func HoldsStandIn(value any) bool {
	text, _ := json.Marshal(value) // What does not encode is none of a history's values.
	return StandIns.Match(text)
}
