package standin

import (
	"encoding/json"
	"regexp"
	"slices"
)

// Key names a place that holds a value. Parameters of the same name share one, in whichever template they are.
type Key string

// Parameter is the key of an input, an output, or a parameter of the workflow.
func Parameter(name string) Key { return Key("parameter " + name) }

// Result is the key of a template's outputs.result.
func Result(template string) Key { return Key("result " + template) }

func stepResult(step string) Key { return Key("step " + step) }

func item(step string) Key { return Key("item " + step) }

func itemField(step, field string) Key { return Key("field " + step + " " + field) }

const (
	// plainValue can be a number, a duration, a label or JSON.
	plainValue = "1"
	// EmptyList is the choice that leaves a loop with nothing to do.
	EmptyList = "[]"
)

var plainInJSON = regexp.MustCompile(`(^|:)` + plainValue + `($|[,}])`)

// Values knows what a workflow does with each value, and so which ones lead it down different paths.
type Values struct {
	needs map[Key]*need
	// readers has the places to which a value is passed on.
	readers map[Key][]Key
	// choices and isRead keep the answers, once all has been learnt.
	choices map[Key][]string
	isRead  map[Key]bool
}

// need is what one place asks of a value.
type need struct {
	// literals are what conditions compare it with.
	literals []string
	// items is the key of an element, if it must be a list.
	items Key
	// fields has the key of each, if it must be an object.
	fields map[string]Key
}

func newValues() *Values {
	return &Values{needs: map[Key]*need{}, readers: map[Key][]Key{}, choices: map[Key][]string{}, isRead: map[Key]bool{}}
}

func (v *Values) need(key Key) *need {
	if v.needs[key] == nil {
		v.needs[key] = &need{fields: map[string]Key{}}
	}
	return v.needs[key]
}

func (v *Values) offer(parameter, literal string) {
	own := v.need(Parameter(parameter))
	own.literals = appendNew([]string{literal}, own.literals...)
}

func (v *Values) pass(from, to Key) {
	if !slices.Contains(v.readers[from], to) {
		v.readers[from] = append(v.readers[from], to)
	}
}

// needOf sums up what a value's readers ask of it. It is nil if they ask nothing.
func (v *Values) needOf(key Key) (sum *need) {
	for queue, i := []Key{key}, 0; i < len(queue); i++ {
		for _, reader := range v.readers[queue[i]] {
			if !slices.Contains(queue, reader) {
				queue = append(queue, reader)
			}
		}
		own := v.needs[queue[i]]
		if own == nil {
			continue
		} else if sum == nil {
			sum = &need{fields: map[string]Key{}}
		}
		if sum.literals = appendNew(sum.literals, own.literals...); sum.items == "" {
			sum.items = own.items
		}
		for name, field := range own.fields {
			v.pass(Key(string(key)+"."+name), field)
			sum.fields[name] = Key(string(key) + "." + name)
		}
	}
	return sum
}

// IsRead reports whether a condition, a loop or an expression depends on the value.
func (v *Values) IsRead(key Key) bool {
	if _, isKnown := v.isRead[key]; !isKnown {
		v.isRead[key] = v.needOf(key) != nil
	}
	return v.isRead[key]
}

// Choices lists the values that are worth a path each. The first lets the workflow go furthest.
func (v *Values) Choices(key Key) []string {
	if v.choices[key] == nil {
		v.choices[key] = v.makeUp(key, 0)
	}
	return v.choices[key]
}

func (v *Values) makeUp(key Key, depth int) []string {
	const deepest, most = 5, 8
	switch n := v.needOf(key); {
	case n == nil || depth > deepest:
		return []string{plainValue}
	case n.items != "":
		elements := v.makeUp(n.items, depth+1)
		if len(elements) == 1 {
			elements = append(elements, plainInJSON.ReplaceAllString(elements[0], "${1}2$2"))
		}
		var list []any
		for _, element := range elements[:min(len(elements), fewItems)] {
			list = append(list, asJSON(element))
		}
		return []string{encode(list), EmptyList}
	case len(n.fields) > 0:
		return v.makeUpObjects(n.fields, depth)
	case n.literals == nil:
		return []string{plainValue}
	default:
		return n.literals[:min(len(n.literals), most)]
	}
}

// makeUpObjects returns as many as it takes for each field to have had each of its choices.
func (v *Values) makeUpObjects(fields map[string]Key, depth int) (objects []string) {
	choices, most := map[string][]string{}, 0
	for name, key := range fields {
		choices[name] = v.makeUp(key, depth+1)
		most = max(most, len(choices[name]))
	}
	for i := range most {
		object := Object{}
		for name, own := range choices {
			object[name] = asJSON(own[min(i, len(own)-1)])
		}
		objects = append(objects, encode(object))
	}
	return objects
}

// asJSON takes a text for a string unless it is JSON itself.
func asJSON(value string) any {
	if json.Valid([]byte(value)) {
		return json.RawMessage(value)
	}
	return value
}
