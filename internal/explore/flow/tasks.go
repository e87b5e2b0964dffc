package flow

import (
	"net/http"
	"strings"

	"github.com/wfconform/wfconform/harness/scenario"
)

// Operation is the rest of a resource template. It acts on one ConfigMap of its workflow, which has the template's Value under the key v.
type Operation struct {
	Action            string `json:"action" shrink:"keep"`
	SetOwnerReference bool   `json:"setOwnerReference,omitzero"`
	MergeStrategy     string `json:"mergeStrategy,omitzero"`
	SuccessCondition  string `json:"successCondition,omitzero"`
	FailureCondition  string `json:"failureCondition,omitzero"`
}

// Request is the rest of an HTTP template. Its body is the template's Value.
type Request struct {
	Path             string `json:"path" shrink:"keep"`
	SuccessCondition string `json:"successCondition,omitzero"`
}

// Listing is the rest of a data template.
type Listing struct {
	Folder     string `json:"folder" shrink:"keep"`
	Expression string `json:"expression,omitzero"`
}

// The paths of the HTTP endpoint. FlakyPath fails once, and only artifacts use FilePath.
const (
	WordPath  = "/word"
	ListPath  = "/list"
	FlakyPath = "/flaky"
	DownPath  = "/down"
	FilePath  = "/file"
)

type operation struct {
	Operation
	Manifest string `json:"manifest"`
}

type request struct {
	Method           string `json:"method,omitzero"`
	URL              string `json:"url"`
	Body             string `json:"body,omitzero"`
	SuccessCondition string `json:"successCondition,omitzero"`
}

type listing struct {
	Source         map[string]artifact `json:"source"`
	Transformation []Control           `json:"transformation"`
}

func (t *Template) operation() *operation {
	manifest := "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: '{{workflow.name}}-made'}\n"
	if t.Value != "" {
		manifest += "data:\n  v: |-\n    " + t.Value + "\n"
	}
	return &operation{t.Operation, manifest}
}

func (t *Template) request() *request {
	written := &request{URL: scenario.HTTPURL + t.Request.Path, Body: t.Value, SuccessCondition: t.Request.SuccessCondition}
	if t.Value != "" {
		written.Method = http.MethodPost
	}
	return written
}

func (t *Template) listing() *listing {
	folder := artifact{Passing: Passing{Name: "files"}, S3: map[string]string{"bucket": scenario.S3Bucket, "key": scenario.S3Prefix + "/" + t.Listing.Folder}}
	// The prefix differs from play to play.
	steps := []Control{{Expression: `map(data, trimPrefix(#, "` + scenario.S3Prefix + `/"))`}}
	if t.Listing.Expression != "" {
		steps = append(steps, Control{Expression: t.Listing.Expression})
	}
	return &listing{map[string]artifact{"artifactPaths": folder}, steps}
}

// storeFor has what a case's text refers to, or is nil.
func storeFor(text string) *scenario.Store {
	answer := func(text string) scenario.Answer { return scenario.Answer{Content: scenario.Content{Text: text}} }
	failure := scenario.Answer{Status: http.StatusServiceUnavailable, Content: scenario.Content{Text: "0"}}
	store := &scenario.Store{}
	for path, answers := range map[string][]scenario.Answer{
		WordPath: {answer("1")}, ListPath: {answer(`["a","b"]`)}, FlakyPath: {failure, answer("1")}, DownPath: {failure}, FilePath: {answer("served")},
	} {
		if strings.Contains(text, `"`+path+`"`) {
			store.Answers = with(store.Answers, path, answers)
		}
	}
	if strings.Contains(text, `"`+StoredArchive+`"`) {
		store.Objects = with(store.Objects, StoredArchive, scenario.Content{Archive: scenario.TGZ, Files: map[string]string{"a": "packed", "sub/b": "+"}})
	}
	if strings.Contains(text, `"`+StoredFolder+`"`) || strings.Contains(text, `"`+StoredFile+`"`) {
		store.Objects = with(with(store.Objects, StoredFile, scenario.Content{Text: "stored"}), StoredFolder+"/sub/b", scenario.Content{Text: "+"})
	}
	if store.Answers == nil && store.Objects == nil {
		return nil
	}
	return store
}

func with[V any](entries map[string]V, key string, value V) map[string]V {
	if entries == nil {
		entries = map[string]V{}
	}
	entries[key] = value
	return entries
}
