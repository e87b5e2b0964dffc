package cache

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/core/objects"
)

// justNow is how fresh another node's entry must be to do in place of a node's own. Without it, two that end together
// would overwrite each other for ever.
const justNow = 2 * time.Second

// Keep saves the outputs of a node whose work has succeeded, and reports whether the node may end as Succeeded now.
// If not, it is [api.Node.Saving], or it is Error because its cache cannot take the entry.
func (c *Caches) Keep(node *api.Node) bool {
	if node.Memoization == nil {
		return true
	}
	name := node.Memoization.CacheName
	entry, exists, err := c.read(name, node.Memoization.Key)
	if err != nil {
		c.fail(node, err)
		return false
	}
	if !node.Saving() && entry != nil && !entry.Created.Before(&node.StartedAt) {
		c.log.Add(decision.CacheRace, node, decision.HoldsLock.If(c.HoldsLock != nil && c.HoldsLock(node.ID)))
	}
	if c.speaksFor(entry, node) {
		return true
	}
	node.Phase, node.Message = api.Running, api.SavingMessage
	if writer, taken := c.writers[name]; taken && writer != node.ID {
		return false
	}
	if c.writers == nil {
		c.writers = map[string]string{}
	}
	c.writers[name] = node.ID
	switch refusal := c.objects.Ask(c.writeFor(node, exists)); {
	case refusal == nil:
	case refusal.Permanent:
		c.fail(node, fmt.Errorf("cannot save the outputs in the cache '%s': %w", name, refusal))
	default:
		node.Message += ": " + refusal.Message
	}
	return false
}

// Settle goes on with the nodes that are saving. If work must end, they succeed without waiting any longer.
func (c *Caches) Settle(halted bool) {
	for _, node := range c.tree.Unfinished((*api.Node).Saving) {
		if kept := c.Keep(node); kept || halted && !node.Finished() {
			c.tree.Finish(node, api.Succeeded, "")
			c.log.Add(decision.CacheSave, node).Say("ended Succeeded, and the cache '%s' gets its outputs under the key '%s'", node.Memoization.CacheName, node.Memoization.Key)
		}
	}
}

func (c *Caches) speaksFor(entry *Entry, node *api.Node) bool {
	return entry != nil && !entry.Created.Before(&node.StartedAt) && (entry.NodeID == node.ID || c.tree.Now.Sub(entry.Created.Time) <= justNow)
}

func (c *Caches) writeFor(node *api.Node, cacheExists bool) objects.Write {
	entry := Entry{NodeID: node.ID, Outputs: c.located(node.Outputs), Created: c.tree.Now}
	if entry.Created.Before(&node.StartedAt) { // a controller with another clock started the node
		entry.Created = node.StartedAt
	}
	text, _ := json.Marshal(entry) // its outputs are part of the status, which is stored as JSON too
	ref, data := objects.ConfigMap(node.Memoization.CacheName), map[string]string{node.Memoization.Key: string(text)}
	if cacheExists {
		return objects.MergePatch(ref, map[string]map[string]string{"data": data})
	}
	return objects.Creation(ref, corev1.ConfigMap{
		TypeMeta:   metav1.TypeMeta{APIVersion: ref.APIVersion, Kind: ref.Kind},
		ObjectMeta: metav1.ObjectMeta{Name: ref.Name, Labels: map[string]string{api.LabelConfigMapType: cacheType}},
		Data:       data,
	})
}

// located gives each artifact its whole location, since the workflow that finds the entry may have another repository.
func (c *Caches) located(outputs *api.Outputs) *api.Outputs {
	if outputs == nil {
		return nil
	}
	whole := *outputs
	whole.Artifacts = slices.Clone(outputs.Artifacts)
	for i, output := range whole.Artifacts {
		whole.Artifacts[i].Location = output.InRepository(c.wf.Repository())
	}
	return &whole
}

func (c *Caches) fail(node *api.Node, err error) {
	c.log.Add(decision.Error, node).Say("%v", err)
	c.tree.Finish(node, api.Error, err.Error())
}
