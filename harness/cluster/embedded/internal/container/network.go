//go:build linux

package container

import (
	"context"
	"fmt"
	"io"
	"net"
	"runtime"

	"golang.org/x/sys/unix"
)

// Network is a network namespace that has only loopback. Nil stands for the machine's own network.
type Network struct {
	// work is done by a thread that lives in the namespace, and can never return from it.
	work      chan func()
	closed    chan struct{}
	listeners []net.Listener
}

// NewNetwork makes a network in which some loopback addresses lead to the same ones of the machine.
func NewNetwork(reachable []string) (*Network, error) {
	n, made := &Network{work: make(chan func()), closed: make(chan struct{})}, make(chan error)
	go func() {
		runtime.LockOSThread() // For good, so that the thread ends with this goroutine.
		err := n.enter(reachable)
		for made <- err; err == nil; {
			select {
			case work := <-n.work:
				work()
			case <-n.closed:
				return
			}
		}
	}()
	if err := <-made; err != nil {
		n.Close()
		return nil, fmt.Errorf("make the pod's network: %w", err)
	}
	return n, nil
}

func (n *Network) enter(reachable []string) error {
	if err := unix.Unshare(unix.CLONE_NEWNET); err != nil {
		return err
	}
	if err := RaiseLoopback(); err != nil {
		return err
	}
	for _, address := range reachable {
		listener, err := net.Listen("tcp", address)
		if err != nil {
			return err
		}
		n.listeners = append(n.listeners, listener)
		go func() { _ = Forward(listener, address) }() // It ends when the listener is closed.
	}
	return nil
}

// Do calls a function inside the network. The sockets that it opens and the processes that it starts stay there.
func (n *Network) Do(work func() error) error {
	if n == nil {
		return work()
	}
	done := make(chan error, 1)
	select {
	case n.work <- func() { done <- work() }:
		return <-done
	case <-n.closed:
		return net.ErrClosed
	}
}

// Dial connects to an IP address and port inside the network.
func (n *Network) Dial(ctx context.Context, network, address string) (conn net.Conn, err error) {
	err = n.Do(func() (err error) {
		conn, err = new(net.Dialer).DialContext(ctx, network, address)
		return err
	})
	return conn, err
}

// Close lets the namespace go with its last process.
func (n *Network) Close() {
	if n != nil {
		close(n.closed)
		for _, listener := range n.listeners {
			_ = listener.Close()
		}
	}
}

// Forward passes a listener's connections on to an address, until the listener fails.
func Forward(listener net.Listener, address string) error {
	for {
		inner, err := listener.Accept()
		if err != nil {
			return err
		}
		go splice(inner, address)
	}
}

func splice(inner net.Conn, address string) {
	defer func() { _ = inner.Close() }()
	outer, err := net.Dial("tcp", address)
	if err != nil {
		return // The command sees its connection closed.
	}
	defer func() { _ = outer.Close() }()
	go func() {
		_, _ = io.Copy(outer, inner)
		if tcp, ok := outer.(*net.TCPConn); ok {
			_ = tcp.CloseWrite()
		}
	}()
	_, _ = io.Copy(inner, outer)
}

// RaiseLoopback brings up the loopback interface of the calling thread's network.
func RaiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer func() { _ = unix.Close(socket) }()
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP | unix.IFF_LOOPBACK | unix.IFF_RUNNING)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}
