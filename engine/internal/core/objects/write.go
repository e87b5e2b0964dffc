package objects

import (
	"encoding/json"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/types"
)

// Verb says what a [Write] does.
type Verb string

// The verbs.
const (
	Create Verb = "create"
	Patch  Verb = "patch"
	Delete Verb = "delete"
)

// Write is one change to an object. It may be made twice.
type Write struct {
	Verb Verb
	Ref
	// Body is the JSON of the new object, or of the patch.
	Body []byte
	// PatchType defaults to a JSON merge patch.
	PatchType types.PatchType
	// UID, if set, is a precondition of Delete.
	UID types.UID

	err error
}

// Creation creates an object. The value is encoded as JSON, and must have its apiVersion, kind and name.
func Creation(ref Ref, object any) Write {
	body, err := json.Marshal(object)
	return Write{Verb: Create, Ref: ref, Body: body, err: err}
}

// MergePatch patches an object. A metadata.uid or metadata.resourceVersion in the patch is a precondition.
func MergePatch(ref Ref, patch any) Write {
	body, err := json.Marshal(patch)
	return Write{Verb: Patch, Ref: ref, Body: body, err: err}
}

// Key tells the write from others, and from the name of any pod.
func (w Write) Key() string {
	return strings.Join([]string{string(w.Verb), w.APIVersion, w.Kind, w.Namespace, w.Name}, " ")
}

// Superseded reports a write that failed only because the object is not as it was read. The next read shows why.
func (w Write) Superseded(err error) bool {
	if w.Verb == Create {
		return apierrors.IsAlreadyExists(err)
	}
	return apierrors.IsNotFound(err) || apierrors.IsConflict(err)
}

// RefusalOf returns nil for an error that says nothing of the request, such as a lost connection.
func RefusalOf(err error) *Refusal {
	switch {
	case apierrors.IsForbidden(err):
		isQuota := strings.Contains(err.Error(), "exceeded quota") || strings.Contains(err.Error(), "status unknown for quota")
		return &Refusal{Message: err.Error(), Permanent: !isQuota}
	case apierrors.IsInvalid(err), apierrors.IsBadRequest(err), apierrors.IsRequestEntityTooLargeError(err), apierrors.IsNotFound(err),
		apierrors.IsMethodNotSupported(err), apierrors.IsUnsupportedMediaType(err), meta.IsNoMatchError(err):
		return &Refusal{Message: err.Error(), Permanent: true}
	}
	return nil
}
