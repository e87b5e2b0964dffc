package job

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/utils/ptr"

	"github.com/wfconform/wfconform/harness/internal/cleanup"
)

const requestWithin = 30 * time.Second

// Job is one that has been started, by this process or another.
type Job struct {
	ID, Command string
	Shards      int

	namespace, home string
	config          *rest.Config
	clients         kubernetes.Interface
	// failures says of each shard why its last pod failed.
	failures map[int]string
}

// Open finds a run's Job or, with no id, the only one in the namespace.
func Open(ctx context.Context, config *rest.Config, namespace, id string) (*Job, error) {
	clients, err := connect(config)
	if err != nil {
		return nil, err
	}
	j, err := find(ctx, clients, namespace, id)
	if err == nil {
		j.config = config
	}
	return j, err
}

func find(ctx context.Context, clients kubernetes.Interface, namespace, id string) (*Job, error) {
	ctx, cancel := context.WithTimeout(ctx, requestWithin)
	defer cancel()
	list, err := clients.BatchV1().Jobs(namespace).List(ctx, metav1.ListOptions{LabelSelector: commandLabel + "," + cleanup.RunLabel})
	if err != nil {
		return nil, fmt.Errorf("look for the Job: %w", err)
	}
	var ids []string
	for _, job := range list.Items {
		own := job.Labels[cleanup.RunLabel]
		if ids = append(ids, own); own == id || id == "" && len(list.Items) == 1 {
			return &Job{
				ID: own, Command: job.Labels[commandLabel], Shards: int(ptr.Deref(job.Spec.Completions, 1)),
				namespace: namespace, home: job.Labels[cleanup.HomeLabel], clients: clients, failures: map[int]string{},
			}, nil
		}
	}
	switch {
	case len(ids) == 0:
		return nil, fmt.Errorf("the namespace %s has no Job of wfconform: it has been collected or cancelled, or is in another namespace", namespace)
	case id == "":
		return nil, fmt.Errorf("the namespace %s has several Jobs of wfconform: name one of %s", namespace, strings.Join(ids, ", "))
	}
	return nil, fmt.Errorf("the namespace %s has no Job of the run %s, only of %s", namespace, id, strings.Join(ids, ", "))
}

// Result is what a shard left.
type Result struct {
	// Dir holds its files. It is "" if the shard left none, for the reason in Failure.
	Dir, Failure string
}

// Collect writes the head and the shards' results into new folders below dir. Call it once Follow has returned nil.
func (j *Job) Collect(ctx context.Context, dir string) (head string, results []Result, err error) {
	k, head := keeperOf(j.config, j.namespace, j.ID), filepath.Join(dir, headName)
	if err := k.get(ctx, headName, head); err != nil {
		return "", nil, err
	}
	for number := 1; number <= j.Shards; number++ {
		result := Result{Dir: filepath.Join(dir, resultName(number))}
		if err := k.get(ctx, resultName(number), result.Dir); errors.Is(err, fs.ErrNotExist) {
			result = Result{Failure: strings.TrimSpace("Kubernetes gave up on it. " + j.failures[number])}
		} else if err != nil {
			return "", nil, err
		}
		results = append(results, result)
	}
	return head, results, nil
}

// Remove deletes the Job, and all that its run and its shards have made, even if ctx has ended.
func (j *Job) Remove(ctx context.Context) error {
	ctx = context.WithoutCancel(ctx)
	limited, cancel := context.WithTimeout(ctx, 2*graceSeconds*time.Second)
	defer cancel()
	// The shards go first, or they would make more. Purge tries a failed deletion again, and tells of it.
	err := j.clients.BatchV1().Jobs(j.namespace).Delete(limited, Name(j.ID), metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationBackground)})
	for err == nil && pause(limited, 200*time.Millisecond) {
		// A pod whose node is down stays, but does nothing.
		if pods, err := j.pods(limited); err == nil && len(pods) == 0 {
			break
		}
	}
	return cleanup.Purge(ctx, rest.CopyConfig(j.config), j.home, j.ID)
}

func (j *Job) pods(ctx context.Context) ([]corev1.Pod, error) {
	list, err := j.clients.CoreV1().Pods(j.namespace).List(ctx, metav1.ListOptions{LabelSelector: shardLabel + "=" + j.ID})
	if err != nil {
		return nil, err
	}
	return list.Items, nil
}

func shardOf(pod *corev1.Pod) int {
	index, _ := strconv.Atoi(pod.Annotations[batchv1.JobCompletionIndexAnnotation]) // The Job's controller sets it.
	return index + 1
}
