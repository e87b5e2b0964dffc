package expression

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"strings"

	"github.com/evilmonkeyinc/jsonpath"
)

// The library's parser backtracks, so its time grows steeply with these.
const (
	longestPath     = 4096
	deepestBrackets = 4
	mostOperators   = 16
)

var errIntricatePath = limitError(fmt.Sprintf("a JSON path passes the limit of %d bytes, %d brackets within each other, or %d operators in one comparison",
	longestPath, deepestBrackets, mostOperators))

func (e *Evaluator) jsonpath(document, path string) (any, error) {
	bare := quoted.ReplaceAllString(path[:min(len(path), longestPath)], "''")
	if len(path) > longestPath || intricate(bare) {
		return nil, errIntricatePath
	}
	if err := e.meter.spend(decodingCost(operands{document})); err != nil {
		return nil, err
	}
	var data any
	if err := json.Unmarshal([]byte(document), &data); err != nil {
		return nil, fmt.Errorf("jsonpath: %w", err)
	}
	if err := e.meter.spend(queryCost(bare, data)); err != nil {
		return nil, err
	}
	value, err := jsonpath.Query(path, data)
	if err != nil {
		return nil, fmt.Errorf("jsonpath: %w", err)
	}
	return value, nil
}

var (
	quoted     = regexp.MustCompile(`'[^']*'|"[^"]*"`)
	separators = regexp.MustCompile(`[^&|(]\s*(&&|\|\|)`)
	operators  = regexp.MustCompile(`[=!<>]=|=~|[-+*/%!<>@$(]|&&|\|\||\bin\b`)
	innermost  = regexp.MustCompile(`\[[^\[\]]*\]`)
	// search is a reference to the root that is followed by more than keys and indices.
	search = regexp.MustCompile(`\$(\.\w+|\[(\d+|'')\])*(\.[.*]|\[[^\d']|\[\d+[:,])`)
)

func intricate(path string) bool {
	tooMany := func(part string) bool {
		for _, comparison := range separators.Split(part, -1) {
			if len(operators.FindAllString(comparison, -1)) > mostOperators {
				return true
			}
		}
		return false
	}
	for range deepestBrackets {
		for _, part := range innermost.FindAllString(path, -1) {
			if tooMany(part) {
				return true
			}
		}
		path = innermost.ReplaceAllString(path, "")
	}
	return strings.Contains(path, "]") && strings.Contains(path, "[")
}

// queryCost bounds how often a path can come to each part of the data.
func queryCost(path string, data any) cost {
	size := float64(weigh(data).bytes)
	visits := math.Pow(float64(depthOf(data)), float64(max(0, strings.Count(path, "..")-1)))
	for _, part := range innermost.FindAllString(path, -1) {
		if !strings.Contains(part, "''") || strings.Count(path, ",") > mostOperators {
			visits *= float64(strings.Count(part, ",") + 1)
		}
	}
	visits *= math.Pow(size/itemBytes+1, float64(len(search.FindAllString(strings.TrimPrefix(path, "$"), -1))))
	return cost{work: size * visits * float64(1+len(operators.FindAllString(path, -1)))}
}

func depthOf(data any) int {
	deepest := 0
	switch data := data.(type) {
	case []any:
		for _, item := range data {
			deepest = max(deepest, depthOf(item))
		}
	case map[string]any:
		for _, item := range data {
			deepest = max(deepest, depthOf(item))
		}
	}
	return deepest + 1
}
