package cron

import (
	"fmt"
	"maps"
	"regexp"
	"strconv"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/expression"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

const scopeName = "cronworkflow"

var expressionTag = regexp.MustCompile(`(?s)\{\{=(.*?)\}\}`)

// when replaces the tags in spec.when, and then evaluates it as a step's is.
func (p *pass) when() (bool, error) {
	var failure error
	text := expressionTag.ReplaceAllStringFunc(vars.New(p.tags(), p.evaluator).Expand(p.spec.When), func(tag string) (text string) {
		value, err := p.evaluator.Evaluate(expressionTag.FindStringSubmatch(tag)[1], p.variables())
		if err == nil {
			text, err = expression.Text(value)
		}
		if err != nil {
			failure = fmt.Errorf("spec.when cannot be evaluated: %w", err)
		}
		return text
	})
	if failure != nil {
		return false, failure
	}
	return vars.When(text)
}

// stopIfDone ends the scheduling for good if the stop strategy says so. Its error is the spec's fault.
func (p *pass) stopIfDone() error {
	if p.spec.StopStrategy == nil || p.cron.Status.Phase == api.CronStopped {
		return nil
	}
	value, err := p.evaluator.Evaluate(p.spec.StopStrategy.Expression, p.variables())
	isDone, isBool := value.(bool)
	switch {
	case err != nil:
		return fmt.Errorf("spec.stopStrategy.expression cannot be evaluated: %w", err)
	case !isBool:
		return fmt.Errorf("spec.stopStrategy.expression gives a %T, not true or false", value)
	case isDone:
		p.cron.Status.Phase = api.CronStopped
		p.cron.Status.SetProblem(api.ConditionSpecError, nil)
		metav1.SetMetaDataLabel(&p.cron.ObjectMeta, api.LabelCompleted, "true")
		p.log.Add(decision.StopCron, nil, p.facts()...).Say("the stop strategy is true, so no more workflows are started")
	}
	return nil
}

// variables are what an expression sees. Unlike a workflow's, they are not all text.
func (p *pass) variables() map[string]any {
	status := p.cron.Status
	own := map[string]any{
		"name": p.cron.Name, "namespace": p.cron.Namespace, "succeeded": int(status.Succeeded), "failed": int(status.Failed), "lastScheduledTime": nil,
	}
	if !status.LastScheduledTime.IsZero() {
		own["lastScheduledTime"] = status.LastScheduledTime.UTC()
	}
	for group, entries := range p.metadata() {
		values := map[string]any{}
		for key, value := range entries {
			values[key] = value
		}
		own[group] = values
	}
	return map[string]any{scopeName: own}
}

// tags are the same variables, for {{name}}.
func (p *pass) tags() vars.Values {
	status, prefix := p.cron.Status, scopeName+"."
	values := vars.Values{
		prefix + "name": p.cron.Name, prefix + "namespace": p.cron.Namespace, prefix + "lastScheduledTime": "",
		prefix + "succeeded": strconv.FormatInt(status.Succeeded, 10), prefix + "failed": strconv.FormatInt(status.Failed, 10),
	}
	if !status.LastScheduledTime.IsZero() {
		values[prefix+"lastScheduledTime"] = status.LastScheduledTime.UTC().Format(time.RFC3339)
	}
	for group, entries := range p.metadata() {
		for key, value := range entries {
			values[prefix+group+"."+key] = value
		}
	}
	return values
}

// metadata has the user's labels and annotations, each group also whole under the key json.
func (p *pass) metadata() map[string]map[string]string {
	groups := map[string]map[string]string{"labels": {}, "annotations": {}}
	maps.Copy(groups["labels"], p.cron.Labels)
	maps.Copy(groups["annotations"], p.cron.Annotations)
	delete(groups["annotations"], annotationDiary)
	for _, entries := range groups {
		entries["json"] = vars.EscapedJSON(entries)
	}
	return groups
}

func (p *pass) readsMetadata() bool {
	stop := p.spec.StopStrategy
	return vars.Mentions(p.spec.When, scopeName, "labels") || vars.Mentions(p.spec.When, scopeName, "annotations") ||
		stop != nil && vars.Mentions(stop.Expression, scopeName, "annotations")
}
