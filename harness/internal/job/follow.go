package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/wfconform/wfconform/harness/internal/cleanup"
	"github.com/wfconform/wfconform/harness/programs"
)

const (
	lookEvery = 2 * time.Second
	// patience is for how many looks in a row no shard may be seen to run. A clock would count the time that this machine slept.
	patience = int(10 * time.Minute / lookEvery)
)

// ErrLost marks a Job that can give no result any more.
var ErrLost = errors.New("the Job is lost")

// follower tells of a Job. It asks anew each time, so it has no connection that a sleep could break.
type follower struct {
	*Job
	say  func(string)
	logs map[types.UID]*podLog
	// said keeps a piece of news from being told twice.
	said map[string]bool
	// obstacle is the last that was seen to keep a shard from running.
	obstacle string
}

// podLog is how far a pod's log has been read.
type podLog struct {
	until    time.Time
	lastLine string
	isOver   bool
}

// Follow passes on the shards' output from its start, a line at a time, until the Job has ended. After any error but ErrLost it goes on.
func (j *Job) Follow(ctx context.Context, say func(string)) error {
	return j.follow(ctx, lookEvery, say)
}

func (j *Job) follow(ctx context.Context, every time.Duration, say func(string)) error {
	f := &follower{Job: j, say: say, logs: map[types.UID]*podLog{}, said: map[string]bool{}}
	for idle, wasCutOff := 0, false; ; idle++ {
		isOver, isRunning, err := f.look(ctx)
		switch {
		case isOver:
			return nil
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case errors.Is(err, ErrLost) || isRefusal(err):
			return err
		case err != nil:
			if f.obstacle = err.Error(); !wasCutOff {
				say("the cluster does not answer, which need not stop the Job: " + f.obstacle)
			}
		case isRunning:
			idle = 0
		}
		if wasCutOff = err != nil; idle >= patience {
			return fmt.Errorf("no shard has been seen to run for %s: %s", time.Duration(patience)*lookEvery, cmp.Or(f.obstacle, "the Job has no pod"))
		}
		if !pause(ctx, every) {
			return context.Cause(ctx)
		}
	}
}

func (f *follower) look(ctx context.Context) (isOver, isRunning bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, requestWithin)
	defer cancel()
	job, err := f.clients.BatchV1().Jobs(f.namespace).Get(ctx, Name(f.ID), metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return false, false, fmt.Errorf("%w: it has been cancelled, or collected by another client", ErrLost)
	} else if err != nil {
		return false, false, err
	}
	keeper, err := f.clients.CoreV1().Pods(f.namespace).Get(ctx, Name(f.ID), metav1.GetOptions{})
	if apierrors.IsNotFound(err) || err == nil && (hasEnded(keeper) || keeper.DeletionTimestamp != nil) {
		return false, false, fmt.Errorf("%w: the pod %s, which kept its input and its results, has been stopped", ErrLost, Name(f.ID))
	} else if err != nil {
		return false, false, err
	}
	// The pods are read after the Job, so that their last lines are there once that has ended.
	pods, err := f.pods(ctx)
	if err != nil {
		return false, false, err
	}
	slices.SortFunc(pods, func(a, b corev1.Pod) int {
		return cmp.Or(shardOf(&a)-shardOf(&b), a.CreationTimestamp.Compare(b.CreationTimestamp.Time))
	})
	for _, pod := range pods {
		f.tellOf(ctx, &pod)
		isRunning = isRunning || pod.Status.Phase == corev1.PodRunning && pod.DeletionTimestamp == nil
	}
	if isOver = cleanup.HasEnded(job); !isOver && int(job.Status.Active+job.Status.Succeeded) < f.Shards {
		f.tellOfRefusedPods(ctx)
	}
	return isOver, isRunning, nil
}

func hasEnded(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodFailed || pod.Status.Phase == corev1.PodSucceeded
}

func (f *follower) sayOnce(news string) {
	if !f.said[news] {
		f.said[news] = true
		f.say(news)
	}
}

func (f *follower) tellOf(ctx context.Context, pod *corev1.Pod) {
	if f.logs[pod.UID] == nil {
		f.logs[pod.UID] = &podLog{}
	}
	log, shard := f.logs[pod.UID], shardOf(pod)
	prefix := fmt.Sprintf("shard %d: ", shard)
	if pod.Status.Phase != corev1.PodPending && !log.isOver {
		// A log that cannot be had now is asked for again, and bears on no result.
		lines, err := f.newLines(ctx, pod, log)
		for _, line := range lines {
			f.say(prefix + line)
		}
		log.isOver = err == nil && hasEnded(pod)
	}
	switch {
	case pod.Status.Phase == corev1.PodSucceeded:
	case pod.DeletionTimestamp != nil:
		f.failures[shard] = "Its last pod was deleted."
		f.sayOnce(prefix + "its pod " + pod.Name + " was deleted")
	case pod.Status.Phase == corev1.PodFailed:
		f.failures[shard] = fmt.Sprintf("Its last pod failed (%s), and said: %s", causeOf(pod), cmp.Or(log.lastLine, "nothing"))
		f.sayOnce(fmt.Sprintf("%sits pod %s failed (%s)", prefix, pod.Name, causeOf(pod)))
	case obstacleOf(pod) != "":
		f.obstacle = "the pod " + pod.Name + " does not start: " + obstacleOf(pod)
		f.sayOnce(prefix + f.obstacle)
	}
}

func (f *follower) newLines(ctx context.Context, pod *corev1.Pod, log *podLog) (lines []string, err error) {
	options := &corev1.PodLogOptions{Container: pod.Spec.Containers[0].Name, Timestamps: true}
	if !log.until.IsZero() {
		options.SinceTime = new(metav1.NewTime(log.until))
	}
	text, err := f.clients.CoreV1().Pods(f.namespace).GetLogs(pod.Name, options).DoRaw(ctx)
	if err != nil {
		return nil, err
	}
	return log.take(string(text)), nil
}

// take returns the lines that are new. A request can only name a whole second, so some come again.
func (l *podLog) take(text string) (lines []string) {
	before := l.until
	for line := range strings.Lines(text) {
		stamp, rest, _ := strings.Cut(line, " ")
		rest, isWhole := strings.CutSuffix(rest, "\n")
		if at, err := time.Parse(time.RFC3339Nano, stamp); err == nil && isWhole && at.After(before) {
			// The first line of an error says the most.
			if l.until, lines = at, append(lines, rest); !strings.HasPrefix(l.lastLine, programs.CLI+": ") {
				l.lastLine = rest
			}
		}
	}
	return lines
}

func causeOf(pod *corev1.Pod) string {
	for _, container := range pod.Status.ContainerStatuses {
		if end := container.State.Terminated; end != nil && pod.Status.Reason == "" {
			return fmt.Sprintf("%s, exit code %d", end.Reason, end.ExitCode)
		}
	}
	return cmp.Or(strings.TrimSpace(pod.Status.Reason+" "+pod.Status.Message), "for no given reason")
}

// obstacleOf says what keeps a pod from starting, or returns "".
func obstacleOf(pod *corev1.Pod) string {
	for _, container := range pod.Status.ContainerStatuses {
		if waiting := container.State.Waiting; waiting != nil && waiting.Message != "" {
			return waiting.Reason + ": " + waiting.Message
		}
	}
	for _, condition := range pod.Status.Conditions {
		if condition.Type == corev1.PodScheduled && condition.Status == corev1.ConditionFalse {
			return condition.Reason + ": " + condition.Message
		}
	}
	return ""
}

// tellOfRefusedPods reads the events, which alone say that a quota or a policy is in the way. Not every user may.
func (f *follower) tellOfRefusedPods(ctx context.Context) {
	events, err := f.clients.CoreV1().Events(f.namespace).List(ctx, metav1.ListOptions{FieldSelector: "reason=FailedCreate,involvedObject.name=" + Name(f.ID)})
	// Each names another pod, so the first stands for all.
	if err == nil && len(events.Items) > 0 {
		f.obstacle = "the cluster refuses a shard's pod: " + events.Items[0].Message
		f.sayOnce(f.obstacle)
	}
}
