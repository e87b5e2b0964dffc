// Package job runs wfconform inside a cluster as an Indexed Job, which Kubernetes schedules and tries again.
//
// No image of wfconform is needed. One pod, the keeper, is given the program and the input, and holds each shard's result
// until a client collects it. A shard's pod is busybox. It fetches the program from the keeper, and the program does the rest.
package job

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"net"
	"os"
	"strconv"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/wfconform/wfconform/harness/internal/cleanup"
	"github.com/wfconform/wfconform/harness/internal/deploy"
	"github.com/wfconform/wfconform/harness/programs"
)

// The commands of wfconform that the pods run.
const (
	// KeeperCommand calls ServeProgram with the address in its argument.
	KeeperCommand = "serve-program"
	// ShardCommand has the arguments COMMAND, NAMESPACE and ID. It calls Join.
	ShardCommand = "serve-shard"
)

const (
	// commandLabel is on the Job, and says what its shards do.
	commandLabel = "wfconform/command"
	// shardLabel is on the shards' pods. Its value is the run's id.
	shardLabel = "wfconform/shard-of"

	keeperPort = 8080
	// retries is how often Kubernetes replaces the pod of one shard.
	retries = 3
	// graceSeconds lets a shard that is told to stop delete what it has made.
	graceSeconds = 30

	inputName, headName = "input", "head"

	// bootScript checks the program, since it comes in the clear. A proxy that the cluster sets for its pods could not reach the keeper.
	bootScript = `url=$1 digest=$2; shift 2
if ! http_proxy= timeout 90 wget -q -O "$0" "$url"; then
  echo "could not fetch wfconform from the keeper's pod at $url: a NetworkPolicy must let the Job's pods reach it"; exit 1
fi
echo "$digest  $0" | sha256sum -c >/dev/null && chmod +x "$0" && exec "$0" "$@"`
)

// Name is that of a run's Job, its keeper and its account.
func Name(id string) string { return cleanup.JobName(id) }

// Spec describes a Job.
type Spec struct {
	Run       *cleanup.Run
	Namespace string
	// Command is the word that tells a shard, and a client that attaches, what the Job is for.
	Command string
	Shards  int
	// Image is busybox, or its mirror.
	Image string
	// Account is a service account that exists. Without it one is made: with the Role of a run or, if IsAdmin, with all rights.
	Account string
	IsAdmin bool
	// Input is for each shard, and Head for the client that collects the results.
	Input, Head Files
}

// Start creates the Job and all that it needs, with the run's labels. After an error some of that may be there.
func Start(ctx context.Context, config *rest.Config, spec Spec) error {
	clients, err := connect(config)
	if err != nil {
		return err
	}
	path, architecture, err := programs.ForPods()
	if err != nil {
		return err
	}
	program, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	digest := fmt.Sprintf("%x", sha256.Sum256(program))
	create := func(keeperIP string, dryRun ...string) error {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		// A create that is cut off may still take effect, after the clean-up has looked for it.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), requestWithin)
		defer cancel()
		job := spec.job(keeperIP, digest, architecture)
		if _, err := clients.BatchV1().Jobs(spec.Namespace).Create(ctx, job, metav1.CreateOptions{DryRun: dryRun}); err != nil {
			return fmt.Errorf("create the Job: %w", err)
		}
		return nil
	}
	// A refusal should come before the long copies.
	if err := create("", metav1.DryRunAll); err != nil {
		return err
	}
	if err := spec.grant(ctx, clients); err != nil {
		return err
	}
	ip, err := spec.startKeeper(ctx, config)
	if err != nil {
		return err
	}
	return create(ip)
}

func connect(config *rest.Config) (kubernetes.Interface, error) {
	config = rest.CopyConfig(config)
	config.QPS, config.WarningHandler = -1, rest.NoWarnings{}
	return kubernetes.NewForConfig(config)
}

func (s Spec) startKeeper(ctx context.Context, config *rest.Config) (ip string, err error) {
	guest, err := deploy.Guest(config, s.Namespace, deploy.Options{Labels: s.Run.Labels(), ShellImage: s.Image})
	if err != nil {
		return "", err
	}
	ip, err = guest.Serve(ctx, Name(s.Run.ID), corev1.Container{
		Args:           []string{KeeperCommand, fmt.Sprintf("[$(POD_IP)]:%d", keeperPort)},
		ReadinessProbe: &corev1.Probe{ProbeHandler: corev1.ProbeHandler{TCPSocket: &corev1.TCPSocketAction{Port: intstr.FromInt32(keeperPort)}}, PeriodSeconds: 1},
	})
	if err != nil {
		return "", fmt.Errorf("start the pod that keeps the results: %w", err)
	}
	k := keeperOf(config, s.Namespace, s.Run.ID)
	if err := k.put(ctx, inputName, s.Input); err != nil {
		return "", err
	}
	return ip, k.put(ctx, headName, s.Head)
}

func (s Spec) meta() metav1.ObjectMeta {
	return metav1.ObjectMeta{Name: Name(s.Run.ID), Labels: s.Run.Labels()}
}

func (s Spec) job(keeperIP, digest, architecture string) *batchv1.Job {
	url := "http://" + net.JoinHostPort(keeperIP, strconv.Itoa(keeperPort)) + "/"
	pod := deploy.OwnPod(s.Image, architecture, corev1.Container{}, corev1.PodSpec{
		ServiceAccountName: s.account(), AutomountServiceAccountToken: new(true), EnableServiceLinks: new(false),
	})
	pod.TerminationGracePeriodSeconds = new(int64(graceSeconds))
	container := &pod.Containers[0]
	container.Command = []string{"sh", "-c", bootScript, "/tmp/" + programs.CLI, url, digest, ShardCommand, s.Command, s.Namespace, s.Run.ID}
	container.Env = []corev1.EnvVar{{Name: "HOME", Value: "/tmp"}}
	own, meta := labels.Set{shardLabel: s.Run.ID}, s.meta()
	maps.Copy(meta.Labels, labels.Set{commandLabel: s.Command})
	pod.TopologySpreadConstraints = []corev1.TopologySpreadConstraint{{
		MaxSkew: 1, TopologyKey: corev1.LabelHostname, WhenUnsatisfiable: corev1.ScheduleAnyway, LabelSelector: metav1.SetAsLabelSelector(own),
	}}
	return &batchv1.Job{ObjectMeta: meta, Spec: batchv1.JobSpec{
		CompletionMode: new(batchv1.IndexedCompletion), Completions: new(int32(s.Shards)), Parallelism: new(int32(s.Shards)),
		// A shard that keeps failing does not end the others.
		BackoffLimitPerIndex: new(int32(retries)),
		Template:             corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: own}, Spec: pod},
	}}
}
