package internal_test

import (
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/depends"
	"github.com/wfconform/wfconform/engine/internal/duration"
	"github.com/wfconform/wfconform/engine/internal/expression"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// FuzzParsers gives one text to each of the small languages of a Workflow.
func FuzzParsers(f *testing.F) {
	for _, seed := range []string{
		"a && (b.Failed || !a.Errored)", "a.AnySucceeded||b", "heads == tails && 3 > 2", `"x" =~ "^x" || !(a != b)`, "90", "1h2m3.5s",
		"{{item}} {{ steps.a.outputs.result }} {{other}}", "{{inputs.{{item}}}}", `{{=asInt(item) + 1}} {{= steps['a'].outputs.result ?? retries}}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		checkDepends(t, text)
		checkSubstitution(t, text)
		if holds, err := vars.When(text); err != nil && (holds || !strings.HasPrefix(err.Error(), "Invalid 'when' expression")) {
			t.Errorf("when gave %t with %v", holds, err)
		}
		if length, err := duration.Parse(text); err == nil {
			if again, err := duration.Parse(length.String()); err != nil || again != length {
				t.Errorf("%s reads back as %s (%v)", length, again, err)
			}
		}
	})
}

func TestDeepConditionsAreRefusedAndDoNotCrash(t *testing.T) {
	nested := func(inner string, depth int) string {
		return strings.Repeat("(", depth) + inner + strings.Repeat(")", depth)
	}
	if holds, err := vars.When(nested("true", 100)); !holds || dependent(nested("a", 100)) == nil {
		t.Errorf("a hundred levels are refused: %v", err)
	}
	for _, depth := range []int{400_000, 8_000_000} {
		if _, err := vars.When(nested("true", depth)); err == nil || !strings.Contains(err.Error(), "the limits are") {
			t.Errorf("a when of %d levels gave %.200v", depth, err)
		}
	}
	if dependent(nested("a", 400_000)) != nil {
		t.Error("a depends of 400,000 levels is accepted")
	}
}

func dependent(text string) *depends.Task {
	graph, err := depends.Build(&api.DAG{Tasks: []api.Task{{Step: api.Step{Name: "a"}}, {Step: api.Step{Name: "b"}}, {Step: api.Step{Name: "last"}, Depends: text}}})
	if err != nil {
		return nil
	}
	return graph.Task("last")
}

// checkDepends holds that a condition asks only after the tasks that it waits for, and that it can be negated.
func checkDepends(t *testing.T, text string) {
	task := dependent(text)
	if task == nil || len(task.Needs) == 0 {
		return
	}
	negated, phases := dependent("!("+text+")"), []api.Phase{api.Succeeded, api.Failed, api.Error, api.Omitted}
	for i := range len(phases) * len(phases) {
		outcome := func(name string) depends.Outcome {
			if !slices.ContainsFunc(task.Needs, func(need *depends.Task) bool { return need.Name == name }) {
				t.Errorf("the condition asks after %q, which it does not wait for", name)
			}
			return depends.Outcome{Phase: map[string]api.Phase{"a": phases[i/len(phases)], "b": phases[i%len(phases)]}[name]}
		}
		if negated == nil || negated.Condition(outcome) == task.Condition(outcome) {
			t.Fatal("the condition's negation is not its opposite")
		}
	}
}

// checkSubstitution holds that a value is put in as it is, that unknown tags stay, and that a string in an object fares as one alone.
func checkSubstitution(t *testing.T, text string) {
	evaluator := expression.New(time.Time{}, expression.Surroundings{})
	if got, err := vars.New(vars.Values{"x": text}, evaluator).Substitute("<{{x}}>"); err != nil || got != "<"+text+">" {
		t.Errorf("as a value it became %q (%v)", got, err)
	}
	if got, err := vars.New(nil, evaluator).Substitute(text); err == nil && !strings.Contains(text, "{{=") && got != text {
		t.Errorf("with no variable it became %q", got)
	}
	scope := vars.New(vars.Values{"item": "7", "inputs.7": `"\`, "steps.a.outputs.result": "r"}, evaluator)
	alone, err := scope.Substitute(text)
	inside, insideErr := vars.SubstituteIn(scope, []string{text})
	if utf8.ValidString(text) && utf8.ValidString(alone) && ((err == nil) != (insideErr == nil) || err == nil && inside[0] != alone) {
		t.Errorf("alone it became %q (%v), and in a list %q (%v)", alone, err, inside, insideErr)
	}
}
