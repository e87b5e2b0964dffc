package job

import (
	"errors"
	"testing"

	"github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes/fake"
	clienttesting "k8s.io/client-go/testing"

	"github.com/wfconform/wfconform/harness/internal/cleanup"
)

func jobOf(id string, conditions ...batchv1.JobConditionType) *batchv1.Job {
	job := Spec{Run: cleanup.New("team"), Shards: 2, Command: "run"}.job("10.0.0.1", "", "amd64")
	job.Namespace, job.Name, job.Labels[cleanup.RunLabel] = "team", Name(id), id
	for _, condition := range conditions {
		job.Status.Conditions = append(job.Status.Conditions, batchv1.JobCondition{Type: condition, Status: corev1.ConditionTrue})
	}
	return job
}

func keeperPod() *corev1.Pod {
	return &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: "team", Name: Name("a")}}
}

func secondShard(phase corev1.PodPhase, state corev1.ContainerState) *corev1.Pod {
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: "team", Name: "pod", UID: types.UID("pod"), Labels: map[string]string{shardLabel: "a"},
			Annotations: map[string]string{batchv1.JobCompletionIndexAnnotation: "1"},
		},
		Spec:   corev1.PodSpec{Containers: []corev1.Container{{}}},
		Status: corev1.PodStatus{Phase: phase, ContainerStatuses: []corev1.ContainerStatus{{State: state}}},
	}
}

func followed(t *testing.T, clients *fake.Clientset) (j *Job, said []string, err error) {
	j, err = find(t.Context(), clients, "team", "a")
	gomega.NewWithT(t).Expect(err).NotTo(gomega.HaveOccurred())
	err = j.follow(t.Context(), 0, func(text string) { said = append(said, text) })
	return j, said, err
}

func TestAPodThatNeverStartsIsToldOnceAndEndsTheWait(t *testing.T) {
	g, waiting := gomega.NewWithT(t), &corev1.ContainerStateWaiting{Reason: "ImagePullBackOff", Message: "no such image"}
	_, said, err := followed(t, fake.NewClientset(jobOf("a"), keeperPod(), secondShard(corev1.PodPending, corev1.ContainerState{Waiting: waiting})))
	g.Expect(said).To(gomega.HaveExactElements("shard 2: the pod pod does not start: ImagePullBackOff: no such image"))
	g.Expect(err).To(gomega.MatchError("no shard has been seen to run for 10m0s: the pod pod does not start: ImagePullBackOff: no such image"))
}

func TestAPodThatIsRefusedIsTold(t *testing.T) {
	event := &corev1.Event{ObjectMeta: metav1.ObjectMeta{Namespace: "team", Name: "event"}, Message: "exceeded quota"}
	_, _, err := followed(t, fake.NewClientset(jobOf("a"), keeperPod(), event))
	gomega.NewWithT(t).Expect(err).To(gomega.MatchError(gomega.HaveSuffix("the cluster refuses a shard's pod: exceeded quota")))
}

func TestAnOutageIsWaitedOutAndAFailureKept(t *testing.T) {
	g, killed := gomega.NewWithT(t), &corev1.ContainerStateTerminated{Reason: "OOMKilled", ExitCode: 137}
	clients, outage := fake.NewClientset(jobOf("a", batchv1.JobFailed), keeperPod(), secondShard(corev1.PodFailed, corev1.ContainerState{Terminated: killed})), 5
	clients.PrependReactor("get", "jobs", func(clienttesting.Action) (bool, runtime.Object, error) {
		outage--
		return outage >= 0, nil, errors.New("no route")
	})
	j, said, err := followed(t, clients)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(said).To(gomega.HaveExactElements(gomega.HaveSuffix("no route"), "shard 2: its pod pod failed (OOMKilled, exit code 137)"))
	g.Expect(j.failures[2]).To(gomega.ContainSubstring("OOMKilled"))
}

func TestOnlyALostKeeperLosesTheJob(t *testing.T) {
	g := gomega.NewWithT(t)
	_, _, err := followed(t, fake.NewClientset(jobOf("a")))
	g.Expect(err).To(gomega.MatchError(ErrLost))

	clients := fake.NewClientset(jobOf("a"), keeperPod())
	clients.PrependReactor("get", "pods", func(clienttesting.Action) (bool, runtime.Object, error) {
		return true, nil, apierrors.NewUnauthorized("log in again")
	})
	_, _, err = followed(t, clients)
	g.Expect(err).To(gomega.MatchError("log in again"))
}

func TestAJobIsNotGuessedAmongSeveral(t *testing.T) {
	g := gomega.NewWithT(t)
	g.Expect(find(t.Context(), fake.NewClientset(jobOf("a")), "team", "")).To(gomega.And(gomega.HaveField("ID", "a"), gomega.HaveField("Shards", 2)))
	g.Expect(find(t.Context(), fake.NewClientset(jobOf("a"), jobOf("b")), "team", "")).Error().To(gomega.MatchError(gomega.HaveSuffix("name one of a, b")))
	g.Expect(find(t.Context(), fake.NewClientset(jobOf("a")), "team", "b")).Error().To(gomega.MatchError(gomega.HaveSuffix("only of a")))
}

func TestEachLineOfALogIsTakenOnce(t *testing.T) {
	const first, second = "2026-01-01T12:00:00.1Z one\n2026-01-01T12:00:00.1Z two\n", "2026-01-01T12:00:00.2Z wfconform: why\n"
	g, log := gomega.NewWithT(t), podLog{}
	g.Expect(log.take(first + second[:len(second)-3])).To(gomega.HaveExactElements("one", "two"))
	g.Expect(log.take(first + second + "2026-01-01T12:00:01Z more\nunable to retrieve\n")).To(gomega.HaveExactElements("wfconform: why", "more"))
	g.Expect(log.lastLine).To(gomega.Equal("wfconform: why"))
}
