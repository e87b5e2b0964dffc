package redact

import (
	"encoding/base64"
	"fmt"
	"strings"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"

	"github.com/wfconform/wfconform/harness/format"
)

// Add learns values that are given to a program as its own, such as credentials and the variables of a target.
func (s *Secrets) Add(values ...string) { s.learn(values, true) }

// AddArguments learns the words of a command line, and other values that are mostly no secret.
func (s *Secrets) AddArguments(arguments ...string) {
	values := make([]string, len(arguments))
	for i, argument := range arguments {
		if _, value, isPair := strings.Cut(argument, "="); isPair && strings.HasPrefix(argument, "-") {
			argument = value
		}
		values[i] = argument
	}
	s.learn(values, false)
}

func (s *Secrets) learn(values []string, evenIfCommon bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	scope := s.outside()
	for _, value := range values {
		scope.conceal(value, evenIfCommon)
	}
}

// AddObject learns every value of a decoded object that no scenario wrote.
func (s *Secrets) AddObject(object map[string]any) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	scope := s.outside()
	for _, value := range secretValues(object) {
		scope.conceal(value, true)
	}
	scope.hideMap(object, place{foreign: true})
}

// conceal returns a value's stand-in, and has it replace the value in text. A common value, which is one
// that wfconform's own files hold, would be found all over a log: only that of a variable or a Secret is looked for.
func (s *Scope) conceal(value string, evenIfCommon bool) string {
	// A long document is never quoted whole without its values, and many would start alike.
	const longDocument = 200
	if s.isOpen(value) || !evenIfCommon && published().holds(value) {
		return s.standIn(value)
	}
	if isDocument := s.learnInside(value); !isDocument || len(value) < longDocument {
		s.seek(value)
	} else if !strings.HasPrefix(value, "{") {
		s.seekParts(value) // YAML may have comments.
	}
	return s.standIn(value)
}

// learnInside learns the values of a text that is JSON or YAML, perhaps in base64, and reports whether it was.
func (s *Scope) learnInside(text string) bool {
	if isDocument, isRead := s.read[text]; isRead {
		return isDocument
	}
	inner := []byte(text)
	if decoded, err := base64.StdEncoding.DecodeString(text); err == nil && utf8.Valid(decoded) {
		inner = decoded
	}
	var document any
	if json.Unmarshal(inner, &document) != nil && strings.Contains(string(inner), ": ") {
		asJSON, _ := yaml.YAMLToJSON(inner) // What is neither has nothing inside.
		_ = json.Unmarshal(asJSON, &document)
	}
	s.read[text] = false
	switch document.(type) {
	case map[string]any, []any:
		s.read[text] = true
		s.hide(document, place{})
		s.learnNumbers(document)
	}
	return s.read[text]
}

// learnNumbers is for a document, in which no schema says that a number is not a password.
func (s *Scope) learnNumbers(document any) {
	for _, value := range format.Within(document) {
		if number, isNumber := value.(int64); isNumber && !s.isOwn(fmt.Sprint(number)) {
			s.conceal(fmt.Sprint(number), false)
		}
	}
}

// secretFields hold a Secret's values.
var secretFields = []string{"data", "stringData"}

// secretValues returns those of a Secret, decoded. Any other object has none.
func secretValues(object map[string]any) (values []string) {
	if object["kind"] != "Secret" {
		return nil
	}
	for _, field := range secretFields {
		fields, _ := object[field].(map[string]any)
		for _, value := range fields {
			text := fmt.Sprint(value)
			if decoded, err := base64.StdEncoding.DecodeString(text); field == "data" && err == nil {
				text = string(decoded)
			}
			values = append(values, text)
		}
	}
	return values
}
