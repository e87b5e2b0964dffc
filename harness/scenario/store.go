package scenario

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/history"
)

// StoreSecret is the Secret, in each namespace of workflows, that has the `accessKey` and `secretKey` of the harness's store.
const StoreSecret = "wfconform-store"

// The variables by which a manifest names the harness's store.
const (
	S3Endpoint = "${s3.endpoint}"
	S3Bucket   = "${s3.bucket}"
	S3Prefix   = "${s3.prefix}"
	HTTPURL    = "${http.url}"
)

var storeVariables = []string{S3Endpoint, S3Bucket, S3Prefix, HTTPURL}

// Store is what the harness's S3 server and HTTP endpoint hold for a play when it starts.
type Store struct {
	// Objects are in the bucket, by their keys below `${s3.prefix}/`.
	Objects map[string]Content `json:"objects,omitzero"`
	// Answers are given in order, by the path below `${http.url}`. The last one is given for ever. Any other path gives 404.
	Answers map[string][]Answer `json:"answers,omitzero"`
}

// ArchiveFormat is a way to pack files.
type ArchiveFormat string

// The formats.
const (
	TGZ ArchiveFormat = "tgz"
	Tar ArchiveFormat = "tar"
	Zip ArchiveFormat = "zip"
)

// Content is text, or an archive of text files.
type Content struct {
	Text    string        `json:"text,omitzero"`
	Archive ArchiveFormat `json:"archive,omitzero"`
	// Files are those of the archive, by their paths in it.
	Files map[string]string `json:"files,omitzero"`
}

// Answer is one reply of the HTTP endpoint.
type Answer struct {
	Content
	// Status is 200 by default.
	Status  int               `json:"status,omitzero"`
	Headers map[string]string `json:"headers,omitzero"`
	// Delay is how long the endpoint waits before it sends the headers. The scale stretches it.
	Delay Duration `json:"delay,omitzero"`
	// Pause is how long it then waits before it sends the body. The scale stretches it.
	Pause Duration `json:"pause,omitzero"`
	// Times is how many requests get this answer. Default: one.
	Times int `json:"times,omitzero"`
}

// StoreEffect is what befalls a request to the store.
type StoreEffect string

// The effects on a request.
const (
	// FailRequest answers it with an error, and HoldRequest keeps it waiting until the fault is lifted.
	FailRequest StoreEffect = "fail"
	HoldRequest StoreEffect = "hold"
)

// StoreFault disturbs the play's requests to the harness's store. Its `as` names the fault.
type StoreFault struct {
	Subject
	Do   StoreEffect       `json:"do,omitzero"`
	Verb history.StoreVerb `json:"verb,omitzero"`
	// Key is a part of the key, or of the path. Default: any.
	Key string `json:"key,omitzero"`
	// Status is that of a failure. Default: 403, which S3 clients do not try again.
	Status int `json:"status,omitzero"`
	// Times is how many requests it touches. Default: all, until it is lifted.
	Times int `json:"times,omitzero"`
}

// Refusal is Status with its default applied.
func (f *StoreFault) Refusal() int { return cmp.Or(f.Status, http.StatusForbidden) }

func (f *StoreFault) String() string {
	return strings.TrimSpace(fmt.Sprintf("%s %s requests %s", f.Do, f.Verb, f.Key))
}

// NeedsStore reports whether the scenario uses the harness's own store, as more than the default artifact repository.
func (s *Scenario) NeedsStore() bool {
	return s.Store != nil || s.claimsStore() ||
		slices.ContainsFunc(s.Steps, func(step Step) bool { return step.StoreFault != nil }) ||
		slices.ContainsFunc(s.Manifests, func(m Manifest) bool { return NamesStore(m.Object) })
}

func (s *Scenario) claimsStore() bool {
	var all []Expected
	for _, alias := range s.Aliases() {
		all = append(all, s.Expect.Of(alias))
	}
	for _, snapshot := range s.Expect.At {
		all = append(all, snapshot.Expected)
	}
	return slices.ContainsFunc(all, Expected.readsStore) ||
		slices.ContainsFunc(s.Steps, func(step Step) bool {
			return step.Await != nil && step.Await.Holds != nil && step.Await.Holds.Names().ReadsStore
		})
}

func (e Expected) readsStore() bool {
	claims := slices.Concat(e.Holds, e.Advisory)
	for _, alternative := range e.Either {
		claims = append(claims, alternative)
	}
	for _, each := range claims {
		if each.Names().ReadsStore {
			return true
		}
	}
	return false
}

// NamesStore reports whether a text in a decoded value has one of the store's variables.
func NamesStore(value any) bool {
	switch value := value.(type) {
	case string:
		return slices.ContainsFunc(storeVariables, func(variable string) bool { return strings.Contains(value, variable) })
	case []any:
		return slices.ContainsFunc(value, NamesStore)
	case map[string]any:
		for _, inner := range value {
			if NamesStore(inner) {
				return true
			}
		}
	}
	return false
}

// NeedsRepository reports whether a step saves something, or reads a bare key, and so needs a default artifact repository.
func (s *Scenario) NeedsRepository() (needs bool) {
	for _, manifest := range s.Manifests {
		visit(manifest.Object, "", func(path string, parent map[string]any, key string) {
			switch {
			case key == "archiveLogs":
				needs = needs || parent[key] == true
			case strings.HasSuffix(path, ".outputs.artifacts.path"):
				needs = needs || !slices.ContainsFunc(StorageKinds(), func(kind string) bool { return parent[kind] != nil })
			case strings.HasSuffix(path, ".s3.key"):
				needs = needs || parent["bucket"] == nil
			}
		})
	}
	return needs
}

// StorageKinds are the fields that say where an artifact, or a repository, is.
func StorageKinds() []string {
	return []string{"s3", "gcs", "azure", "oss", "hdfs", "artifactory", "http", "plugin"}
}
