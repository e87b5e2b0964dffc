// Package store decides what the harness's S3 server and HTTP endpoint do for one play, and what its history says of them.
// It has no goroutine and no network, so the simulated cluster shares it with the real server in package server.
package store

import (
	"maps"
	"slices"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
)

// HTTPPath is where the URLs of the HTTP endpoint start. No bucket can have that name.
const HTTPPath = "/_http/"

// The ConfigMap that lists a namespace's artifact repositories, and its annotation that names the default one.
const (
	RepositoriesName  = "artifact-repositories"
	DefaultAnnotation = "workflows.argoproj.io/default-artifact-repository"
)

// Place is where pods reach the store.
type Place struct {
	// Endpoint is a host and a port, which speak plain HTTP.
	Endpoint, Bucket string
}

// URL is a play's share of the HTTP endpoint.
func (p Place) URL(token string) string { return "http://" + p.Endpoint + HTTPPath + Prefix(token) }

// Prefix is a play's folder in the bucket.
func Prefix(token string) string { return "play-" + token }

// Plan is what one play asks of the store.
type Plan struct {
	Token string `json:"token"`
	scenario.Store
}

// PlanOf stretches the scenario's delays by the scale.
func PlanOf(s *scenario.Scenario, token string, scale int) Plan {
	plan := Plan{Token: token}
	if s.Store == nil {
		return plan
	}
	plan.Objects, plan.Answers = s.Store.Objects, maps.Clone(s.Store.Answers)
	for path, answers := range plan.Answers {
		answers = slices.Clone(answers)
		for i := range answers {
			answers[i].Delay *= scenario.Duration(max(scale, 1))
			answers[i].Pause *= scenario.Duration(max(scale, 1))
		}
		plan.Answers[path] = answers
	}
	return plan
}

// Seed calls put with the whole key and the content of each object that is there from the start.
func (p Plan) Seed(put func(key string, data []byte) error) error {
	for _, key := range slices.Sorted(maps.Keys(p.Objects)) {
		data, err := Pack(p.Objects[key])
		if err == nil {
			err = put(Prefix(p.Token)+"/"+key, data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// News is one thing that happened in the store. At most one field is set.
type News struct {
	Stored  *history.Stored  `json:"stored,omitempty"`
	Request *history.Request `json:"request,omitempty"`
	Fault   *history.Fault   `json:"fault,omitempty"`
}
