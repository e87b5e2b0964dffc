package api

import corev1 "k8s.io/api/core/v1"

// IsTask reports a resource, HTTP or data template. Its pod runs the engine's own program, and none of the user's.
func (t *Template) IsTask() bool { return t.Resource != nil || t.HTTP != nil || t.Data != nil }

// HasPod reports whether a node of this type does its work in a pod.
func (t NodeType) HasPod() bool { return t == NodePod || t == NodeHTTP }

// The actions of a resource template.
const (
	ActionGet     = "get"
	ActionCreate  = "create"
	ActionApply   = "apply"
	ActionDelete  = "delete"
	ActionReplace = "replace"
	ActionPatch   = "patch"
)

// Resource acts on an object of the cluster, and may then wait for it.
type Resource struct {
	Action string `json:"action,omitempty"`
	// MergeStrategy is that of a patch: merge, json or, by default, strategic.
	MergeStrategy string        `json:"mergeStrategy,omitempty"`
	Manifest      string        `json:"manifest,omitempty"`
	ManifestFrom  *ManifestFrom `json:"manifestFrom,omitempty"`
	// Flags are further arguments, as kubectl would take them.
	Flags             []string `json:"flags,omitempty"`
	SetOwnerReference bool     `json:"setOwnerReference,omitempty"`
	// The conditions are label selectors whose keys are paths into the object.
	SuccessCondition string `json:"successCondition,omitempty"`
	FailureCondition string `json:"failureCondition,omitempty"`
}

// ManifestFrom names the input artifact that holds the manifest.
type ManifestFrom struct {
	Artifact Artifact `json:"artifact"`
}

// HTTP sends one request. The response's body is its result.
type HTTP struct {
	Method   string       `json:"method,omitempty"`
	URL      string       `json:"url,omitempty"`
	Headers  []HTTPHeader `json:"headers,omitempty"`
	Body     string       `json:"body,omitempty"`
	BodyFrom *HTTPBody    `json:"bodyFrom,omitempty"`
	// TimeoutSeconds covers the whole exchange. Default: 30.
	TimeoutSeconds *int64 `json:"timeoutSeconds,omitempty"`
	// SuccessCondition is an expression over request and response. Default: a status from 200 to 299.
	SuccessCondition   string `json:"successCondition,omitempty"`
	InsecureSkipVerify bool   `json:"insecureSkipVerify,omitempty"`
}

// HTTPHeader is one header of a request.
type HTTPHeader struct {
	Name      string `json:"name"`
	Value     string `json:"value,omitempty"`
	ValueFrom struct {
		SecretKeyRef *corev1.SecretKeySelector `json:"secretKeyRef,omitempty"`
	} `json:"valueFrom,omitzero"`
}

// HTTPBody is a body that is not text.
type HTTPBody struct {
	Bytes []byte `json:"bytes,omitempty"`
}

// Data lists keys of an object store, and transforms the list. That, as JSON, is its result.
type Data struct {
	Source struct {
		ArtifactPaths *Artifact `json:"artifactPaths,omitempty"`
	} `json:"source,omitzero"`
	Transformation []Transformation `json:"transformation,omitempty"`
}

// Transformation is an expression over data, which is the value so far.
type Transformation struct {
	Expression string `json:"expression,omitempty"`
}
