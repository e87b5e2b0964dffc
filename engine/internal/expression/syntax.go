package expression

import "github.com/expr-lang/expr/parser"

// CheckSyntax returns what keeps code from being read, whatever its variables. Code that is too long is left to [Evaluator.Evaluate].
func CheckSyntax(code string) error {
	if len(code) > longestCode {
		return nil
	}
	_, err := parser.Parse(code)
	return err
}
