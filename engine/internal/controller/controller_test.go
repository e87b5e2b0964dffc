package controller

import (
	"strconv"
	"sync"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core"
)

const mutex = `"synchronization":{"mutexes":[{"name":"m"}]},`

func TestConcurrentPassesAdmitNoMoreThanTheLimit(t *testing.T) {
	for fields, want := range map[string]int{mutex: 1, "": 3} {
		s := newServer(t)
		for i := range 20 {
			s.submit("w"+strconv.Itoa(i), fields)
		}
		c := s.start(Options{Settings: core.Settings{Parallelism: 3}})
		var passes sync.WaitGroup
		for i := range 20 {
			passes.Go(func() { s.check(s.reconcile(c, "w"+strconv.Itoa(i))) })
		}
		if passes.Wait(); s.count(api.Running) != want || s.count(api.Pending) != 20-want || s.created != want {
			t.Errorf("with %q, %d run and %d wait, with %d pods; want %d to run", fields, s.count(api.Running), s.count(api.Pending), s.created, want)
		}
	}
}

// contested has two workflows that want one mutex, and have not been looked at.
func contested(t *testing.T) (*server, *Controller) {
	s := newServer(t)
	s.submit("holder", mutex)
	s.submit("waiter", mutex)
	return s, s.start(Options{})
}

func (s *server) expect(c *Controller, name string, want api.Phase) {
	s.t.Helper()
	s.check(s.reconcile(c, name))
	if got := s.workflows[name].Status; got.Phase != want {
		s.t.Fatalf("%s is %s (%s), want %s", name, got.Phase, got.Message, want)
	}
}

func TestALockOutlivesARestart(t *testing.T) {
	s, c := contested(t)
	s.expect(c, "holder", api.Running)
	s.expect(s.start(Options{}), "waiter", api.Pending)
}

func TestALockCountsAsTakenAfterALostReply(t *testing.T) {
	s, c := contested(t)
	s.loseReply = true
	if err := s.reconcile(c, "holder"); err == nil || s.created > 0 {
		t.Fatalf("got %v, with %d pods", err, s.created)
	}
	s.expect(c, "waiter", api.Pending)
	if s.expect(c, "holder", api.Running); s.created != 1 {
		t.Errorf("%d pods were created", s.created)
	}
}

func TestALockIsFreedOnlyOnceItsHolderIsReallyDeleted(t *testing.T) {
	s, c := contested(t)
	s.expect(c, "holder", api.Running)
	s.check(c.workflows.GetStore().Delete(seen("holder")))
	if err := s.reconcile(c, "holder"); err == nil {
		t.Error("a holder that only the cache lacks is not looked at again")
	}
	s.expect(c, "waiter", api.Pending)

	for c.queue.Len() > 0 {
		key, _ := c.queue.Get()
		c.queue.Done(key)
	}
	delete(s.workflows, "holder")
	if s.check(s.reconcile(c, "holder")); c.queue.Len() == 0 {
		t.Error("the waiter was not woken")
	}
	s.expect(c, "waiter", api.Running)
}

func TestAPodThatTheCacheLacksIsNeitherCreatedAgainNorTakenForDeleted(t *testing.T) {
	s := newServer(t)
	s.submit("w", "")
	s.expect(s.start(Options{}), "w", api.Running)
	s.pods["w"].Status.Phase = corev1.PodRunning
	c := s.start(Options{})
	s.expect(c, "w", api.Running) // its create is refused, and it reads the pod
	s.expect(c, "w", api.Running)
	s.expect(s.start(Options{}), "w", api.Running)
	if node := s.workflows["w"].Status.Nodes["w"]; node.Phase != api.Running || s.created != 1 {
		t.Fatalf("the node is %s, with %d pods", node.Phase, s.created)
	}
	delete(s.pods, "w")
	s.expect(s.start(Options{}), "w", api.Error)
}

func TestNothingStartsFromARevisionThatAUserHasReplaced(t *testing.T) {
	s, c := contested(t)
	s.expect(c, "holder", api.Running)
	s.expect(c, "waiter", api.Pending)
	waiter := s.workflows["waiter"]
	waiter.Spec = must(api.SetField(waiter.Spec, "shutdown", api.Terminate))
	s.stamp(waiter)
	delete(s.workflows, "holder")
	s.check(c.workflows.GetStore().Delete(seen("holder")))
	s.check(s.reconcile(c, "holder"))
	if err := s.reconcile(c, "waiter"); err == nil {
		t.Error("a stale revision was stored")
	}
	if s.expect(c, "waiter", api.Failed); s.created != 1 {
		t.Errorf("%d pods were created, want only the holder's", s.created)
	}
}
