package judge

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/target"
)

// What a finding's message holds that differs from one play of the same defect to the next.
var (
	leadingMoment = regexp.MustCompile("^at (`[^`]*` \\()?[+-][\\d.]+s\\)?, ")
	leadingClaim  = regexp.MustCompile("^`.*` (is false|cannot be evaluated)")
	engineMessage = regexp.MustCompile(` \(its message is ".*"\)$`)
	secondsOrName = regexp.MustCompile(`[+-]?\b\d+\.\d+s\b|-[bcdfghjklmnpqrstvwxz]{7}\b(-\d+)?`)
	listOfPods    = regexp.MustCompile(`^(the number of pods created is \d+, not \d+):.*`)
	leadingPlace  = regexp.MustCompile(`^\S+:\d+: `)
	pointer       = regexp.MustCompile(`\b0x[0-9a-f]{6,}\b`)
	notYetFinal   = regexp.MustCompile(`\b(Pending|Running)\b`)
)

// hang matches the symptom of a wait that the harness gave up.
var hang = regexp.MustCompile(`^\[steps\] .*(the engine hangs|past the scenario's timeout)`)

// Symptoms says how a play failed, in lines such as "[phase] the workflow is Succeeded, not Failed" that come out
// the same each time. Targets store them, so a change to the wording of a finding needs a migration.
func (v Verdict) Symptoms() []string {
	var symptoms []string
	for _, finding := range v.Findings {
		if !finding.Blames() {
			continue
		}
		for _, text := range finding.steadyParts() {
			if symptom := fmt.Sprintf("[%s] %s", finding.Check, text); !slices.Contains(symptoms, symptom) {
				symptoms = append(symptoms, symptom)
			}
		}
	}
	return symptoms
}

func (f Finding) steadyParts() []string {
	text := leadingMoment.ReplaceAllString(strings.Join(strings.Fields(f.Message), " "), "")
	if strings.HasPrefix(f.Check, assertCheck) {
		text = pointer.ReplaceAllString(leadingPlace.ReplaceAllString(text, ""), "*")
	}
	text = leadingClaim.ReplaceAllString(text, "the claim $1")
	text = engineMessage.ReplaceAllString(text, "")
	text = listOfPods.ReplaceAllString(text, "$1")
	text = secondsOrName.ReplaceAllString(text, "*")
	isTree := f.Check == "tree" || strings.HasSuffix(f.Check, "/tree")
	if isTree || strings.HasPrefix(f.Check, "invariant/") {
		// How far a pod had come when the engine went wrong is chance.
		text = notYetFinal.ReplaceAllString(text, "unfinished")
	}
	if isTree {
		return strings.Split(text, "; ")
	}
	return []string{text}
}

// SymptomsBeyond lists the symptoms that fit none of the patterns, in which * stands for any text.
// A pattern that fits a hang also covers the invariant that tells of it again.
func (v Verdict) SymptomsBeyond(patterns []string) []string {
	alternatives := make([]string, len(patterns))
	for i, pattern := range patterns {
		alternatives[i] = strings.ReplaceAll(regexp.QuoteMeta(strings.ToValidUTF8(pattern, "?")), `\*`, ".*")
	}
	symptoms, isListed := v.Symptoms(), regexp.MustCompile("^("+strings.Join(alternatives, "|")+")$").MatchString
	listsHang := slices.ContainsFunc(symptoms, func(symptom string) bool { return hang.MatchString(symptom) && isListed(symptom) })
	return slices.DeleteFunc(symptoms, func(symptom string) bool {
		return isListed(symptom) || listsHang && strings.HasPrefix(symptom, "["+idleCheck+"]")
	})
}

// IsKnownAs reports whether a play failed as a target's entry says, and in no other way.
// The name of a check cannot tell a hang or a false success from a slight fault, so Breaks covers neither.
func (v Verdict) IsKnownAs(known *target.KnownFailure, harm Harm) bool {
	if len(known.Symptoms) == 0 {
		return v.OnlyBreaks(known.Breaks) && harm != Hang && harm != FalseSuccess
	}
	return v.Outcome == Failed && len(v.SymptomsBeyond(known.Symptoms)) == 0
}
