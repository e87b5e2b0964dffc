// Package rules reads the rule list: the behaviour that scenarios cite, an area in each file.
package rules

import "slices"

// Level says which engines a rule binds.
type Level string

// The levels.
const (
	// Core rules bind every engine.
	Core Level = "core"
	// Extended rules bind an engine that claims the feature.
	Extended Level = "extended"
	// Advisory rules change no result, and fail a scenario only when judging is strict.
	Advisory Level = "advisory"
)

// Rule is one statement of the right behaviour.
type Rule struct {
	ID    string `json:"id"`
	Level Level  `json:"level"`
	Text  string `json:"text"`
	// Argo is set only where Argo Workflows does otherwise.
	Argo *Departure `json:"argo"`
	// Untested says why no scenario can show the rule.
	Untested string `json:"untested"`
}

// Departure is what Argo Workflows does in place of a rule.
type Departure struct {
	// Versions names, in words, those that were seen to do it.
	Versions string `json:"versions"`
	Does     string `json:"does"`
	// When lists the moments at which a simulation warns of it.
	When []Moment `json:"when,omitempty"`
}

// Moment is a pattern for the decisions that the reference engine reports. Each word may offer choices, as in Failed|Error.
type Moment struct {
	// Defect is the scenario that shows it. The target's known failure of that scenario says which versions have it.
	Defect string `json:"defect"`
	// Does words this defect alone, where the note covers several. One entry of a defect needs it. Default: the note's.
	Does string `json:"does,omitempty"`
	// Decision is the decision's kind. Type and Phase, if set, are those of its node.
	Decision string `json:"decision"`
	Type     string `json:"type,omitempty"`
	Phase    string `json:"phase,omitempty"`
	// With lists facts that must all hold, and Without those of which none may.
	With    []string `json:"with,omitempty"`
	Without []string `json:"without,omitempty"`
}

// Area is the rules of one file.
type Area struct {
	// Name is the file's name without its extension. In upper case it starts each rule's id.
	Name  string `json:"-"`
	Title string `json:"title"`
	Rules []Rule `json:"rules"`
}

// List is the areas in the catalogue's order, each with its rules by number.
type List []Area

// All lists the rules in the catalogue's order.
func (l List) All() []Rule {
	var all []Rule
	for _, area := range l {
		all = append(all, area.Rules...)
	}
	return all
}

// IDs lists the rules' ids in the catalogue's order.
func (l List) IDs() []string {
	var ids []string
	for _, rule := range l.All() {
		ids = append(ids, rule.ID)
	}
	return ids
}

// Find looks a rule up by its id.
func (l List) Find(id string) (Rule, bool) {
	for _, area := range l {
		if i := slices.IndexFunc(area.Rules, func(rule Rule) bool { return rule.ID == id }); i >= 0 {
			return area.Rules[i], true
		}
	}
	return Rule{}, false
}
