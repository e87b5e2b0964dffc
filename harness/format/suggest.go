package format

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Suggest returns a clause that offers the known word nearest to a mistyped
// one, to end a message with, or "" if none is near.
func Suggest(word string, known []string) string {
	best, bestDistance := "", len(word)/3+2
	for _, candidate := range known {
		if len(word) > 2*len(candidate)+4 {
			continue
		}
		distance := levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(candidate))
		if distance < bestDistance || distance == bestDistance && candidate < best {
			best, bestDistance = candidate, distance
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}
