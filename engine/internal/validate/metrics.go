package validate

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/wfconform/wfconform/engine/internal/api"
)

var metricName = regexp.MustCompile(`^[a-zA-Z_][a-zA-Z0-9_]*$`)

// metric has the fields that are checked. The engine reads no others.
type metric struct {
	Name, Help                string
	Labels                    []struct{ Key string }
	Gauge, Counter, Histogram *reading
}

type reading struct {
	Value    string
	Realtime bool
}

func (v *visible) metrics(t *api.Template) error {
	if t.Metrics == nil {
		return nil
	}
	var all struct{ Prometheus []metric }
	if err := json.Unmarshal(t.Metrics, &all); err != nil {
		return fmt.Errorf("metrics: %w", err)
	}
	for _, m := range all.Prometheus {
		if err := v.metric(m); err != nil {
			return fmt.Errorf("metrics.prometheus.%s %w", m.Name, err)
		}
	}
	return nil
}

func (v *visible) metric(m metric) error {
	switch {
	case !metricName.MatchString(v.known.SubstituteIfPossible(m.Name)):
		return fmt.Errorf("has a name that does not match %s", metricName)
	case m.Help == "":
		return errors.New("needs help")
	case m.Gauge != nil && m.Gauge.Realtime && strings.Contains(m.Gauge.Value, "resourcesDuration."):
		return errors.New("cannot read resourcesDuration in real time")
	}
	for _, label := range m.Labels {
		if !metricName.MatchString(v.known.SubstituteIfPossible(label.Key)) {
			return fmt.Errorf("has the label '%s', which does not match %s", label.Key, metricName)
		}
	}
	for _, r := range []*reading{m.Gauge, m.Counter, m.Histogram} {
		if r != nil && r.Value == "" {
			return errors.New("needs a value")
		}
	}
	return nil
}
