// Package cache keeps the outputs of memoized templates, in ConfigMaps of the workflow's namespace.
//
// A node succeeds only once its entry can be read. So whatever follows it, or waits for its lock, is sure to find that entry.
package cache

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/core/objects"
	"github.com/wfconform/wfconform/engine/internal/core/tree"
)

// cacheType is the value of [api.LabelConfigMapType] without which a ConfigMap is neither read nor written.
const cacheType = "Cache"

var keyPattern = regexp.MustCompile(`^[a-zA-Z0-9][-a-zA-Z0-9]*$`)

// Entry is the value of one key, in the form that Argo gives it.
type Entry struct {
	NodeID  string       `json:"nodeID"`
	Outputs *api.Outputs `json:"outputs"`
	Created metav1.Time  `json:"creationTimestamp"`
}

// Caches serves one pass.
type Caches struct {
	// HoldsLock may be set, to say which nodes have one. That is only reported.
	HoldsLock func(nodeID string) bool

	wf      *api.Workflow
	objects *objects.Access
	tree    *tree.Tree
	log     *decision.Log
	// writers has the id of the one node that writes to each cache in this pass, so that a refusal is its own.
	writers map[string]string
}

// New returns the caches of a workflow's namespace, as they are at the log's time.
func New(wf *api.Workflow, access *objects.Access, nodes *tree.Tree, log *decision.Log) *Caches {
	return &Caches{wf: wf, objects: access, tree: nodes, log: log}
}

// Find returns the entry that may stand in for a template, or nil. The tags in wanted have been replaced.
func (c *Caches) Find(wanted api.Memoize) (*Entry, error) {
	name, key := wanted.Cache.ConfigMap.Name, string(wanted.Key)
	if problems := validation.IsDNS1123Subdomain(name); len(problems) > 0 {
		return nil, fmt.Errorf("memoize.cache.configMap.name '%s' is not the name of a ConfigMap: %s", name, strings.Join(problems, "; "))
	}
	if len(key) > validation.DNS1123SubdomainMaxLength || !keyPattern.MatchString(key) {
		return nil, fmt.Errorf("invalid cache key: %s: a key has up to 253 letters, digits and dashes, and does not start with a dash", key)
	}
	maxAge, err := time.ParseDuration(string(wanted.MaxAge))
	if err != nil && wanted.MaxAge != "" {
		return nil, fmt.Errorf("invalid maxAge: %w", err)
	}
	entry, _, err := c.read(name, key)
	if entry != nil && wanted.MaxAge != "" && c.log.Now.Sub(entry.Created.Time) > maxAge {
		return nil, nil
	}
	return entry, err
}

// read also reports whether the cache exists.
func (c *Caches) read(name, key string) (_ *Entry, exists bool, _ error) {
	configMap, err := c.objects.Get(objects.ConfigMap(name))
	if err != nil {
		return nil, false, fmt.Errorf("cannot read the cache '%s': %w", name, err)
	} else if configMap == nil {
		return nil, false, nil
	}
	if configMap.GetLabels()[api.LabelConfigMapType] != cacheType {
		return nil, true, fmt.Errorf("the ConfigMap '%s' is not used as a cache, as it lacks the label %s: %s", name, api.LabelConfigMapType, cacheType)
	}
	text, _, _ := unstructured.NestedString(configMap.Object, "data", key) // the API server stores only text there
	if text == "" {
		return nil, true, nil
	}
	var entry Entry
	if err := json.Unmarshal([]byte(text), &entry); err != nil {
		return nil, true, fmt.Errorf("malformed cache entry '%s' in the ConfigMap '%s': %w", key, name, err)
	} else if entry.NodeID == "" {
		return nil, true, nil
	}
	return &entry, true, nil
}
