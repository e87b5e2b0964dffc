package api

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// Memoize lets a template's earlier outputs stand in for running it.
type Memoize struct {
	Key   Text  `json:"key,omitempty"`
	Cache Cache `json:"cache,omitzero"`
	// MaxAge is how old an entry may be. Default: any age.
	MaxAge Text `json:"maxAge,omitempty"`
}

// Cache says where outputs are kept.
type Cache struct {
	// ConfigMap counts only by its name. The line 3.6 asks for a key too.
	ConfigMap corev1.ConfigMapKeySelector `json:"configMap,omitzero"`
}

// Memoization is what a node asked of a cache, and whether it was there.
type Memoization struct {
	Hit       bool   `json:"hit"`
	Key       string `json:"key"`
	CacheName string `json:"cacheName"`
}

// SavingMessage marks a node whose work has succeeded, and which ends as soon as its cache has the outputs.
const SavingMessage = "Saving the outputs in the cache"

// Saving reports whether there is a node, and it is in that state.
func (n *Node) Saving() bool {
	return n != nil && n.Memoization != nil && n.Phase == Running && strings.HasPrefix(n.Message, SavingMessage)
}

// IsHit reports a node that took its outputs from a cache, and ran nothing.
func (n *Node) IsHit() bool { return n.Memoization != nil && n.Memoization.Hit }
