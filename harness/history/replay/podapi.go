package replay

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/harness/history"
)

// These are the fields of Kubernetes' types that a replay reads. Decoding the whole types costs several times as much.

type metadata struct {
	Name              string    `json:"name"`
	ResourceVersion   string    `json:"resourceVersion"`
	CreationTimestamp time.Time `json:"creationTimestamp"`
	DeletionTimestamp time.Time `json:"deletionTimestamp"`
}

type podSpec struct {
	GraceSeconds   int64           `json:"terminationGracePeriodSeconds"`
	InitContainers []containerSpec `json:"initContainers"`
	Containers     []containerSpec `json:"containers"`
}

type containerSpec struct {
	Name            string        `json:"name"`
	Command         []string      `json:"command"`
	Args            []string      `json:"args"`
	VolumeMounts    []volumeMount `json:"volumeMounts"`
	SecurityContext struct {
		ReadOnlyRoot bool `json:"readOnlyRootFilesystem"`
	} `json:"securityContext"`
}

type volumeMount struct {
	MountPath string `json:"mountPath"`
	ReadOnly  bool   `json:"readOnly"`
}

type podStatus struct {
	Phase      history.Phase `json:"phase"`
	Conditions []struct {
		Type    corev1.PodConditionType `json:"type"`
		Status  corev1.ConditionStatus  `json:"status"`
		Reason  string                  `json:"reason"`
		Message string                  `json:"message"`
	} `json:"conditions"`
	InitContainerStatuses []containerStatus `json:"initContainerStatuses"`
	ContainerStatuses     []containerStatus `json:"containerStatuses"`
}

type containerStatus struct {
	Name  string         `json:"name"`
	State containerState `json:"state"`
}

type containerState struct {
	Waiting    *stateDetails `json:"waiting"`
	Running    *stateDetails `json:"running"`
	Terminated *stateDetails `json:"terminated"`
}

type stateDetails struct {
	Reason     string    `json:"reason"`
	Message    string    `json:"message"`
	ExitCode   int64     `json:"exitCode"`
	StartedAt  time.Time `json:"startedAt"`
	FinishedAt time.Time `json:"finishedAt"`
}
