package cache_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/artifact"
	"github.com/wfconform/wfconform/engine/internal/core/cache"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/core/objects"
	"github.com/wfconform/wfconform/engine/internal/core/tree"
)

var now = time.Date(2030, 1, 1, 0, 1, 0, 0, time.UTC)

// stored is the ConfigMap c: its type, and its value for the key k.
type stored struct{ kind, entry string }

func (s stored) Object(objects.Ref) (*unstructured.Unstructured, error) {
	object := &unstructured.Unstructured{Object: map[string]any{"data": map[string]any{"k": s.entry}}}
	object.SetLabels(map[string]string{api.LabelConfigMapType: s.kind})
	return object, nil
}

func entryOf(nodeID string, age time.Duration) stored {
	return stored{"Cache", fmt.Sprintf(`{"nodeID": %q, "outputs": null, "creationTimestamp": %q, "lastHitTimestamp": null}`, nodeID, now.Add(-age).Format(time.RFC3339))}
}

// pass has the nodes a and b, which began half a minute ago and are saving under k. Any patch has met the refusal.
func pass(source stored, refusal *objects.Refusal) (*cache.Caches, *objects.Access, map[string]*api.Node) {
	wf, log, refusals := &api.Workflow{}, &decision.Log{Now: now}, map[string]objects.Refusal{}
	wf.Status.Nodes = map[string]api.Node{}
	wf.Status.Repository = &api.RepositoryStatus{Repository: artifact.Location{S3: &artifact.S3{Endpoint: "first.invalid", Bucket: "b"}}}
	for _, id := range []string{"a", "b"} {
		wf.Status.Nodes[id] = api.Node{
			ID: id, Phase: api.Running, Message: api.SavingMessage, StartedAt: metav1.NewTime(now.Add(-30 * time.Second)),
			Memoization: &api.Memoization{Key: "k", CacheName: "c"},
		}
	}
	if refusal != nil {
		refusals[objects.MergePatch(objects.ConfigMap("c"), nil).Key()] = *refusal
	}
	nodes, access := tree.New(wf, nil, log, func(string) {}), objects.NewAccess(source, "", refusals, nil)
	return cache.New(wf, access, nodes, log), access, nodes.All()
}

func TestFind(t *testing.T) {
	for name, c := range map[string]struct {
		source             stored
		cache, key, maxAge string
		// want is hit, miss, or a part of the error.
		want string
	}{
		"as old as maxAge":    {entryOf("x", time.Minute), "c", "k", "1m", "hit"},
		"a second older":      {entryOf("x", 61*time.Second), "c", "k", "1m", "miss"},
		"an empty object":     {stored{"Cache", "{}"}, "c", "k", "", "miss"},
		"not JSON":            {stored{"Cache", "text"}, "c", "k", "", "malformed cache entry 'k'"},
		"another's ConfigMap": {stored{"Parameter", ""}, "c", "k", "", "lacks the label"},
		"no cache":            {stored{}, "", "k", "", "not the name of a ConfigMap"},
		"no key":              {stored{}, "c", "", "", "invalid cache key"},
		"a long key":          {stored{}, "c", strings.Repeat("k", 254), "", "invalid cache key"},
		"no unit":             {stored{}, "c", "k", "60", "invalid maxAge"},
	} {
		wanted := api.Memoize{Key: api.Text(c.key), MaxAge: api.Text(c.maxAge)}
		wanted.Cache.ConfigMap.Name = c.cache
		caches, _, _ := pass(c.source, nil)
		entry, err := caches.Find(wanted)
		got := map[bool]string{true: "hit", false: "miss"}[entry != nil]
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) || (err == nil) != (c.want == "hit" || c.want == "miss") {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestSettle(t *testing.T) {
	empty, quota, full := stored{"Cache", ""}, &objects.Refusal{Message: "quota"}, &objects.Refusal{Message: "too long", Permanent: true}
	for name, c := range map[string]struct {
		source  stored
		refusal *objects.Refusal
		halted  bool
		// want has the phases of a and b and the number of writes, and message the end of a's.
		want, message string
	}{
		"one writes at a time":          {empty, nil, false, "Running Running 1", api.SavingMessage},
		"a fresh entry does for both":   {entryOf("b", time.Second), nil, false, "Succeeded Succeeded 0", ""},
		"an older one only for its own": {entryOf("b", 9*time.Second), nil, false, "Running Succeeded 1", ""},
		"one from before the run":       {entryOf("a", time.Minute), nil, false, "Running Running 1", ""},
		"a quota is waited out":         {empty, quota, false, "Running Running 1", ": quota"},
		"but not after a stop":          {empty, quota, true, "Succeeded Succeeded 1", ""},
		"a refusal is its writer's":     {empty, full, false, "Error Running 0", ": too long"},
		"another's ConfigMap":           {stored{"", ""}, nil, false, "Error Error 0", ": Cache"},
	} {
		caches, access, nodes := pass(c.source, c.refusal)
		caches.Settle(c.halted)
		if got := fmt.Sprint(nodes["a"].Phase, " ", nodes["b"].Phase, " ", len(access.Writes)); got != c.want || !strings.HasSuffix(nodes["a"].Message, c.message) {
			t.Errorf("%s: got %s and %q, want %s and %q", name, got, nodes["a"].Message, c.want, c.message)
		}
	}
}

func TestAnEntrySaysInWhichRepositoryItsArtifactsAre(t *testing.T) {
	caches, access, nodes := pass(stored{"Cache", ""}, nil)
	nodes["a"].Outputs = &api.Outputs{Artifacts: api.Artifacts{{Name: "file", Location: artifact.Location{S3: &artifact.S3{Key: "key"}}}}}
	caches.Settle(false)
	if body := string(access.Writes[0].Body); !strings.Contains(body, "first.invalid") || nodes["a"].Outputs.Artifacts[0].IsComplete() {
		t.Errorf("the entry is %s, and the node has %v", body, nodes["a"].Outputs.Artifacts)
	}
}
