//go:build keep

// Package keep is never built. k8s.io/kubernetes names its staging modules at v0.0.0,
// so `go list -m all`, which editors need, fails unless go.mod keeps a real version of each.
package keep

import _ "k8s.io/sample-apiserver/pkg/apis/wardle"
