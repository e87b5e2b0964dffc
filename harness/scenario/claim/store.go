package claim

import (
	"slices"

	"github.com/wfconform/wfconform/harness/format/schema"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// StoreScope is what a claim can see of the harness's store. The language reads an embedded type only if it is exported.
type StoreScope struct {
	Stored     func(key string) any           `expr:"stored"`
	Artifact   func(address, name string) any `expr:"artifact"`
	StoredKeys func() []any                   `expr:"storedKeys"`
	Requests   func(path string) []any        `expr:"requests"`
	Transfers  func(verb string) []any        `expr:"transfers"`
	// WorkflowGone is false while a finalizer keeps a deleted Workflow.
	WorkflowGone func() bool `expr:"workflowGone"`
}

func storeScopeOf(state *replay.State, alias string, node func(address string) any) StoreScope {
	store := &state.Store
	return StoreScope{
		Stored:   func(key string) any { return showStored(store.Find(key)) },
		Artifact: func(address, name string) any { return showStored(store.Objects[outputKey(node(address), name)]) },
		StoredKeys: func() []any {
			var keys []string
			for _, stored := range store.Objects {
				keys = append(keys, stored.Key)
			}
			slices.Sort(keys)
			shown := make([]any, len(keys))
			for i, key := range keys {
				shown[i] = key
			}
			return shown
		},
		Requests: func(path string) []any {
			return showRequests(store, func(r *history.Request) bool { return r.Verb == history.StoreHTTP && r.Key == path })
		},
		Transfers: func(verb string) []any {
			return showRequests(store, func(r *history.Request) bool { return string(r.Verb) == verb })
		},
		WorkflowGone: func() bool {
			workflow := state.Workflow(alias)
			return workflow != nil && workflow.Gone
		},
	}
}

// outputKey is the S3 key of a node's output artifact, or "".
func outputKey(node any, name string) string {
	fields, _ := node.(object)
	outputs, _ := fields["outputs"].(object)
	artifacts, _ := outputs["artifacts"].([]any)
	for _, each := range artifacts {
		if artifact, _ := each.(object); artifact["name"] == name {
			location, _ := artifact["s3"].(object)
			key, _ := location["key"].(string)
			return key
		}
	}
	return ""
}

func showStored(stored *history.Stored) any {
	if stored == nil {
		return nil
	}
	shown := object{"key": stored.Key, "size": stored.Size}
	if stored.Text != nil {
		shown["text"] = *stored.Text
	}
	if stored.Format != "" {
		shown["format"], shown["files"] = stored.Format, showTexts(stored.Files)
	}
	return shown
}

func showRequests(store *replay.Store, wanted func(*history.Request) bool) []any {
	shown := []any{}
	for _, request := range store.Requests {
		if wanted(request.Request) {
			shown = append(shown, object{
				"verb": string(request.Verb), "key": request.Key, "path": request.Key, "method": request.Method,
				"query": showTexts(request.Query), "headers": showTexts(request.Headers), "text": request.Text, "seconds": request.At.Seconds(),
			})
		}
	}
	return shown
}

func showTexts(texts map[string]string) object {
	shown := make(object, len(texts))
	for name, text := range texts {
		shown[name] = text
	}
	return shown
}

// storeCall inspects a call of a function that reads the store, and reports whether it is one.
func (i *inspector) storeCall(function string, argument value) (value, bool) {
	stored, requests := value{schema: schema.Named("StoredObject")}, value{schema: schema.Named("StoreRequest")}.list()
	result, reads := map[string]value{"stored": stored, "artifact": stored, "storedKeys": {}, "requests": requests, "transfers": requests}[function]
	i.ReadsStore = i.ReadsStore || reads
	switch texts := argument.texts(); {
	case function == "artifact" && len(texts) == 2:
		i.Addresses = append(i.Addresses, texts[0])
	case function == "transfers":
		verbs := []string{string(history.StorePut), string(history.StoreGet), string(history.StoreList), string(history.StoreDelete)}
		i.compare(value{field: "the verb", choices: verbs}, argument)
	}
	return result, reads
}
