package vars

import (
	"fmt"
	"strings"

	"github.com/casbin/govaluate"
)

// The parser recurses, and a stack that overflows would end the whole controller.
const (
	longestWhen  = 1 << 20
	mostBrackets = 50_000
)

// When evaluates a when condition whose tags are already replaced. Bare words compare as strings.
func When(condition string) (holds bool, err error) {
	if condition == "" {
		return true, nil
	}
	if len(condition) > longestWhen || strings.Count(condition, "(") > mostBrackets {
		return false, invalidWhen(fmt.Sprintf("%.40s...", condition), fmt.Errorf("the limits are %d bytes and %d opening brackets", longestWhen, mostBrackets))
	}
	defer func() { // the parser panics on some malformed input
		if problem := recover(); problem != nil {
			holds, err = false, invalidWhen(condition, fmt.Errorf("%v", problem))
		}
	}()
	parsed, err := govaluate.NewEvaluableExpression(condition)
	if err != nil {
		return false, invalidWhen(condition, err)
	}
	tokens := parsed.Tokens()
	for i := range tokens {
		if tokens[i].Kind == govaluate.VARIABLE {
			tokens[i].Kind = govaluate.STRING
		}
	}
	if parsed, err = govaluate.NewEvaluableExpressionFromTokens(tokens); err != nil {
		return false, invalidWhen(condition, err)
	}
	value, err := parsed.Evaluate(nil)
	if err != nil {
		return false, invalidWhen(condition, err)
	}
	holds, ok := value.(bool)
	if !ok {
		return false, invalidWhen(condition, fmt.Errorf("it gives %v, not true or false", value))
	}
	return holds, nil
}

func invalidWhen(condition string, err error) error {
	return fmt.Errorf("%s '%s': %w", "Invalid 'when' expression", condition, err)
}
