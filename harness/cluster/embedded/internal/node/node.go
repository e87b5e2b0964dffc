//go:build linux

// Package node is the embedded cluster's kubelet. It runs the pods bound to it
// as real processes, and reports on them in a kubelet's words and order.
//
// Each pod has a worker: one goroutine that owns the pod's state. Whatever
// happens elsewhere reaches it as a function posted to its mailbox.
package node

import (
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"runtime"
	"sync"

	"golang.org/x/sys/unix"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	coreinformers "k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/record"

	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/container"
	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/image"
	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/wire"
)

// Name is the node's name.
const Name = "wfconform-node"

const hostIP = "127.0.0.1"

// Options is what a node needs from the rest of the cluster.
type Options struct {
	Client kubernetes.Interface
	// Pods is started by the caller.
	Pods      coreinformers.TypedPodInformer
	Events    record.EventRecorder
	APIServer *net.TCPAddr
	// TLS guards logs and exec, and must authenticate clients.
	TLS       *tls.Config
	Images    *image.Store
	Runtime   container.Runtime
	Workspace wire.Workspace
	Version   string
}

// Node runs pods.
type Node struct {
	options  Options
	listener net.Listener
	capacity corev1.ResourceList
	// failures receives faults of the machine, which must not pass for faults of a pod.
	failures chan error
	// admissions bounds how many pods start at once, so that a burst of new ones
	// does not delay the news of those that run already.
	admissions chan struct{}

	mu      sync.Mutex
	workers map[types.UID]*worker
	serial  uint32
}

// Register creates the Node object, and runs the pods bound to it until ctx ends.
func Register(ctx context.Context, options Options) (*Node, error) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.ParseIP(hostIP)})
	if err != nil {
		return nil, fmt.Errorf("open the node's port: %w", err)
	}
	n := &Node{
		options: options, listener: listener, workers: map[types.UID]*worker{},
		failures: make(chan error, 1), admissions: make(chan struct{}, 4*runtime.NumCPU()),
	}
	if n.capacity, err = machineCapacity(); err != nil {
		return nil, err
	}
	address, _ := listener.Addr().(*net.TCPAddr)
	if _, err := options.Client.CoreV1().Nodes().Create(ctx, n.object(address.Port), metav1.CreateOptions{}); err != nil {
		return nil, fmt.Errorf("register: %w", err)
	}
	if _, err := options.Pods.TypedInformer().AddTypedEventHandler(coreinformers.PodHandlerFuncs{
		AddFunc: func(pod *corev1.Pod) { n.podChanged(ctx, pod) },
		UpdateFunc: func(old, pod *corev1.Pod) {
			if old.UID != pod.UID { // Deleted and made again while the watch was down.
				n.podRemoved(old)
			}
			n.podChanged(ctx, pod)
		},
		DeleteFunc: func(deleted coreinformers.DeletedPod) { n.podRemoved(cmp.Or(deleted.OptionalObj, &corev1.Pod{})) },
	}); err != nil {
		return nil, fmt.Errorf("watch pods: %w", err)
	}
	return n, nil
}

func machineCapacity() (corev1.ResourceList, error) {
	var machine unix.Sysinfo_t
	var disk unix.Statfs_t
	if err := unix.Sysinfo(&machine); err != nil {
		return nil, fmt.Errorf("measure memory: %w", err)
	}
	if err := unix.Statfs(".", &disk); err != nil {
		return nil, fmt.Errorf("measure the disk: %w", err)
	}
	return corev1.ResourceList{
		corev1.ResourceCPU:              *resource.NewQuantity(int64(runtime.NumCPU()), resource.DecimalSI),
		corev1.ResourceMemory:           *resource.NewQuantity(int64(machine.Totalram)*int64(machine.Unit), resource.BinarySI),
		corev1.ResourceEphemeralStorage: *resource.NewQuantity(int64(disk.Blocks*uint64(disk.Bsize)), resource.BinarySI),
		corev1.ResourcePods:             *resource.NewQuantity(10000, resource.DecimalSI),
	}, nil
}

func (n *Node) object(port int) *corev1.Node {
	now := metav1.Now()
	return &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: Name, Labels: map[string]string{
			corev1.LabelHostname: Name, corev1.LabelOSStable: runtime.GOOS, corev1.LabelArchStable: runtime.GOARCH,
		}},
		Status: corev1.NodeStatus{
			Capacity:        n.capacity,
			Allocatable:     n.capacity,
			Addresses:       []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: hostIP}, {Type: corev1.NodeHostName, Address: Name}},
			DaemonEndpoints: corev1.NodeDaemonEndpoints{KubeletEndpoint: corev1.DaemonEndpoint{Port: int32(port)}},
			Conditions: []corev1.NodeCondition{{
				Type: corev1.NodeReady, Status: corev1.ConditionTrue, Reason: "KubeletReady", LastHeartbeatTime: now, LastTransitionTime: now,
			}},
			NodeInfo: corev1.NodeSystemInfo{KubeletVersion: n.options.Version, OperatingSystem: runtime.GOOS, Architecture: runtime.GOARCH},
		},
	}
}

func (n *Node) podChanged(ctx context.Context, pod *corev1.Pod) {
	if pod.Spec.NodeName != Name {
		return
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	if w, known := n.workers[pod.UID]; known {
		w.post(func() { w.observe(pod) })
		return
	}
	n.serial++
	w := newWorker(n, pod, podIP(n.serial))
	n.workers[pod.UID] = w
	go w.run(ctx)
}

func (n *Node) podRemoved(pod *corev1.Pod) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if w, known := n.workers[pod.UID]; known {
		delete(n.workers, pod.UID)
		w.post(func() { w.removed = true })
	}
}

// podIP gives each pod a loopback address of its own. Pods share the host's network.
func podIP(serial uint32) string {
	return net.IPv4(127, 64+byte(serial>>16)%128, byte(serial>>8), byte(serial)).String()
}
