package controller

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core"
	"github.com/wfconform/wfconform/engine/internal/executor"
)

// source reads from the API server for one pass. No cache can say that an object certainly does not exist.
type source struct {
	ctx context.Context
	*Controller
	workflow cache.ObjectName
	// hasTurn says that the ledger's turn has been taken.
	hasTurn bool
}

func (s *source) Rivals() ([]core.Standing, error) {
	if !s.hasTurn {
		s.ledger.turn.Lock()
		s.hasTurn = true
	}
	return s.ledger.rivals(s.workflow), nil
}

// close lets other workflows ask for their rivals.
func (s *source) close() {
	if s.hasTurn {
		s.ledger.turn.Unlock()
		s.hasTurn = false
	}
}

func (s *source) WorkflowTemplate(namespace, name string) (*api.WorkflowTemplate, error) {
	if !isName(name) {
		return nil, nil
	}
	template, err := s.store.WorkflowTemplate(s.ctx, namespace, name)
	return template, s.unlessAbsent(err)
}

func (s *source) ConfigMap(namespace, name string) (*corev1.ConfigMap, error) {
	if !isName(name) || !isName(namespace) {
		return nil, nil
	}
	configMap, err := s.core.ConfigMaps(namespace).Get(s.ctx, name, metav1.GetOptions{})
	if err != nil {
		return nil, s.unlessAbsent(err)
	}
	return configMap, nil
}

func (s *source) Report(pod *corev1.Pod) (*executor.Report, error) {
	result, err := s.store.TaskResult(s.ctx, pod.Namespace, pod.UID)
	if err != nil {
		return nil, s.unlessAbsent(err)
	}
	return &result.Report, nil
}

// isName rules out what the client would refuse to ask for, however often.
func isName(name string) bool { return name != "" && len(rest.IsValidPathSegmentName(name)) == 0 }

// unlessAbsent counts an object that the controller may not read as missing, so that the workflow ends and does not hang.
func (s *source) unlessAbsent(err error) error {
	if apierrors.IsForbidden(err) {
		s.Log.Warn("treating an object as missing", "cause", err)
	} else if err != nil && !apierrors.IsNotFound(err) {
		return fmt.Errorf("reading what the workflow refers to: %w", err)
	}
	return nil
}
