package podinput

import (
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
)

func TestExpand(t *testing.T) {
	env := Env{"A": "1", "EMPTY": "", "NESTED": "$(A)"}
	for text, want := range map[string]string{
		"$(A)-$(A)":       "1-1",
		"[$(EMPTY)]":      "[]",
		"$(NESTED)":       "$(A)",
		"$(date +%s) $$":  "$(date +%s) $",
		"$(echo $$)":      "$(echo $$)",
		"$$(A) $$$(A)":    "$(A) $1",
		"$A ${A} $() $(A": "$A ${A} $() $(A",
		"$((1 + $(A)))":   "$((1 + $(A)))",
		"5$":              "5$",
	} {
		if got := env.Expand(text); got != want {
			t.Errorf("Expand(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestCommandLine(t *testing.T) {
	for _, test := range []struct{ command, args, want []string }{
		{nil, nil, []string{"entrypoint", "cmd"}},
		{nil, []string{"arg"}, []string{"entrypoint", "arg"}},
		{[]string{"command"}, nil, []string{"command"}},
		{[]string{"command"}, []string{"arg"}, []string{"command", "arg"}},
	} {
		got := Env{}.CommandLine(&corev1.Container{Command: test.command, Args: test.args}, []string{"entrypoint"}, []string{"cmd"})
		if !slices.Equal(got, test.want) {
			t.Errorf("command %q and args %q give %q, want %q", test.command, test.args, got, test.want)
		}
	}
}
