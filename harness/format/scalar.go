package format

import (
	"math"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Int reads a whole number in decimal, quoted or not.
func (d Document) Int() (int64, bool) {
	word := strings.TrimSpace(d.String())
	if whole, err := strconv.ParseInt(word, 10, 64); err == nil {
		return whole, true
	}
	// Some programs write every number as a fraction.
	number, err := strconv.ParseFloat(word, 64)
	return int64(number), err == nil && number == math.Trunc(number) && math.Abs(number) < 1<<53
}

// Bool reads one of kubectl's words for true and false, quoted or not.
func (d Document) Bool() (truth, ok bool) {
	truth, ok = scalar(&yaml.Node{Kind: yaml.ScalarNode, Value: strings.TrimSpace(d.String())}).(bool)
	return truth, ok
}

// mayBeTruth spares most short words the decoder, for which y, n, yes, no, on and off are truth values.
func mayBeTruth(word string) bool {
	return word != "" && len(word) <= len("off") && strings.Contains("yYnNoO", word[:1])
}

// scalar reads a single value as kubectl does.
func scalar(node *yaml.Node) any {
	var (
		whole    int64
		fraction float64
		truth    bool
	)
	switch tag := node.ShortTag(); {
	case tag == "!!null":
		return nil
	case tag == "!!int" && node.Decode(&whole) == nil:
		return whole
	case tag == "!!float" && node.Decode(&fraction) == nil && !math.IsInf(fraction, 0) && !math.IsNaN(fraction):
		return fraction
	case (tag == "!!bool" || node.Style == 0 && mayBeTruth(node.Value)) && node.Decode(&truth) == nil:
		return truth
	}
	return node.Value
}
