package expression

import (
	"math"
	"reflect"
	"slices"
	"strings"
)

// operands are an operation's arguments. One that is missing or of the wrong type costs nothing, as the operation will refuse it.
type operands []any

func (o operands) at(i int) any {
	if i < len(o) {
		return o[i]
	}
	return nil
}

func (o operands) text(i int) string {
	text, _ := o.at(i).(string)
	return text
}

func (o operands) length(i int) float64 { return float64(len(o.text(i))) }

func (o operands) number(i int) float64 {
	number, _ := o.at(i).(int)
	return float64(number)
}

func (o operands) items(i int) float64 {
	if list := reflect.ValueOf(o.at(i)); list.Kind() == reflect.Slice {
		return float64(list.Len())
	}
	return 0
}

func (o operands) size(i int) float64 { return float64(weigh(o.at(i)).bytes) }

func (o operands) count(text, part int) float64 {
	return float64(strings.Count(o.text(text), o.text(part)))
}

// estimate tells beforehand the cost of an operation that can take far more than the size of its operands.
type estimate func(operands) cost

// builtinCosts leaves out what expr bounds by itself.
var builtinCosts = map[string]estimate{
	"matches":    func(o operands) cost { return searchCost(o.text(1), o.text(0)) },
	"split":      func(o operands) cost { return cost{bytes: o.count(0, 1) * itemBytes} },
	"splitAfter": func(o operands) cost { return cost{bytes: o.count(0, 1) * itemBytes} },
	"fromJSON":   decodingCost,
	"trim":       trimmingCost,
	"uniq": func(o operands) cost {
		list, mixed := o.at(0).([]any)
		if _, words := o.at(0).([]string); words || mixed && !slices.ContainsFunc(list, func(item any) bool { _, ok := item.(string); return !ok }) {
			return cost{} // Strings are looked up, not compared in pairs.
		}
		return pairingCost(o)
	},
}

// sprigCosts is by a function's name without "must".
var sprigCosts = map[string]estimate{
	"until":     func(o operands) cost { return countingCost(0, o.number(0), math.Copysign(1, o.number(0))) },
	"untilStep": func(o operands) cost { return countingCost(o.number(0), o.number(1), o.number(2)) },
	"seq":       sequenceCost,
	"repeat":    func(o operands) cost { return cost{bytes: max(0, o.number(0)) * o.length(1)} },
	"indent":    indentingCost,
	"nindent":   indentingCost,
	"replace":   func(o operands) cost { return cost{bytes: o.count(2, 0) * o.length(1)} },
	"join":      func(o operands) cost { return cost{bytes: o.items(1) * o.length(0)} },
	"wrapWith":  func(o operands) cost { return cost{bytes: 2 * o.length(2) / max(1, o.number(0)) * o.length(1)} },
	"splitList": func(o operands) cost { return cost{bytes: o.count(1, 0) * itemBytes} },
	"split":     func(o operands) cost { return cost{bytes: o.count(1, 0) * 4 * itemBytes} },
	"splitn":    splittingCost,
	"trimAll":   trimmingCost,
	"trimall":   trimmingCost,
	"fromJson":  decodingCost,

	"uniq":           pairingCost,
	"without":        func(o operands) cost { return cost{work: o.size(0) * float64(len(o))} },
	"deepCopy":       copyingCost,
	"merge":          copyingCost,
	"mergeOverwrite": copyingCost,
	"mulf":           decimalCost,
	"divf":           decimalCost,
	"semver":         versionCost,
	"semverCompare":  versionCost,

	"regexMatch":             func(o operands) cost { return searchCost(o.text(0), o.text(1)) },
	"regexFind":              func(o operands) cost { return searchCost(o.text(0), o.text(1)) },
	"regexFindAll":           listingCost,
	"regexSplit":             listingCost,
	"regexReplaceAll":        replacingCost,
	"regexReplaceAllLiteral": replacingCost,

	"randAlpha": drawingCost, "randAlphaNum": drawingCost, "randAscii": drawingCost, "randNumeric": drawingCost, "randBytes": drawingCost,

	"bcrypt": hashingCost, "htpasswd": hashingCost, "derivePassword": hashingCost,
	"genCA": certifyingCost, "genSelfSignedCert": certifyingCost, "genSignedCert": certifyingCost, "buildCustomCert": certifyingCost,
	"genCAWithKey": certifyingCost, "genSelfSignedCertWithKey": certifyingCost, "genSignedCertWithKey": certifyingCost,
	"genPrivateKey": func(o operands) cost {
		if kind := o.text(0); kind == "ecdsa" || kind == "ed25519" {
			return cost{work: mostWork / 10_000}
		}
		return cost{work: mostWork * 0.9}
	},
}

func countingCost(from, to, step float64) cost {
	if (to-from)*step > 0 && math.Abs(to)+math.Abs(step) >= math.MaxInt { // The counter could wrap round, and never arrive.
		return cost{bytes: math.Inf(1)}
	}
	if step == 0 {
		return cost{}
	}
	return cost{bytes: max(0, (to-from)/step) * itemBytes}
}

func sequenceCost(o operands) cost {
	from, to := 1.0, o.number(max(0, len(o)-1))
	if len(o) > 1 {
		from = o.number(0)
	}
	if math.Abs(to) >= math.MaxInt { // Sprig counts to one beyond it.
		return cost{bytes: math.Inf(1)}
	}
	if len(o) == 3 {
		return countingCost(from, to, o.number(1))
	}
	return countingCost(from, to, math.Copysign(1, to-from))
}

func indentingCost(o operands) cost {
	return cost{bytes: max(0, o.number(0)) * float64(strings.Count(o.text(1), "\n")+1)}
}

func splittingCost(o operands) cost {
	parts := o.count(2, 0)
	if o.number(1) >= 0 {
		parts = min(parts, o.number(1))
	}
	return cost{bytes: parts * 4 * itemBytes}
}

func decodingCost(o operands) cost {
	text := o.text(0)
	return cost{bytes: float64(strings.Count(text, ",")+strings.Count(text, "[")+strings.Count(text, "{")) * itemBytes}
}

func trimmingCost(o operands) cost { return cost{work: o.length(0) * o.length(1) / 16} }

func pairingCost(o operands) cost { return cost{work: o.items(0) * o.size(0) / 4} }

func copyingCost(o operands) cost { return cost{work: 16 * float64(weigh([]any(o)).bytes)} }

// decimalCost is for exact arithmetic, whose digits grow with each operand.
func decimalCost(o operands) cost { return cost{work: 100 * float64(len(o)*len(o))} }

func versionCost(o operands) cost { return cost{work: math.Pow(o.length(0)+32, 2) + 32*o.length(1)} }

func drawingCost(o operands) cost { return cost{bytes: max(0, o.number(0))} }

func hashingCost(operands) cost { return cost{work: mostWork / 10} }

// certifyingCost grows with the cube of the length of a key that is given.
func certifyingCost(o operands) cost {
	var longest float64
	for i := range o {
		longest = max(longest, o.length(i))
	}
	blocks := longest / 32
	return cost{work: mostWork/5 + blocks*blocks*blocks}
}
