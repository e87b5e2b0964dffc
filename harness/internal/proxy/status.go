package proxy

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
)

const jsonType = "application/json"

// timedOut is the API server's answer when it stops waiting for a request, which may yet take effect.
func timedOut() *apierrors.StatusError {
	return apierrors.NewTimeoutError("request did not complete within requested timeout - context deadline exceeded", 0)
}

// refusalOf words a refusal as the API server does, since engines go by the text. It is nil for any other effect.
func refusalOf(effect scenario.WriteEffect, sent *write) *apierrors.StatusError {
	switch {
	case effect == scenario.OverQuota:
		return apierrors.NewForbidden(schema.GroupResource{Group: sent.APIGroup, Resource: sent.Resource}, sent.Name,
			fmt.Errorf("%s requested: %[2]s=1, used: %[2]s=0, limited: %[2]s=0", replay.OrderedQuota, sent.Resource))
	case effect == scenario.Conflict && sent.verb == scenario.Create:
		// A create can conflict only in admission, over the quota's count.
		return apierrors.NewConflict(schema.GroupResource{Resource: "resourcequotas"}, "wfconform",
			errors.New("the object has been modified; please apply your changes to the latest version and try again"))
	case effect == scenario.ServerError:
		return &apierrors.StatusError{ErrStatus: metav1.Status{
			Status: metav1.StatusFailure, Code: http.StatusInternalServerError, Message: "etcdserver: request timed out",
		}}
	}
	return nil
}

func statusOf(failure *apierrors.StatusError) metav1.Status {
	status := failure.Status()
	status.APIVersion, status.Kind = "v1", "Status"
	return status
}

// throttle answers as the API server's flow control does, in plain text.
func throttle(w http.ResponseWriter) {
	w.Header().Set("Retry-After", "1")
	http.Error(w, "Too many requests, please try again later.", http.StatusTooManyRequests)
}

func answer(w http.ResponseWriter, failure *apierrors.StatusError) {
	w.Header().Set("Content-Type", jsonType)
	w.WriteHeader(int(failure.ErrStatus.Code))
	_ = json.NewEncoder(w).Encode(statusOf(failure))
}
