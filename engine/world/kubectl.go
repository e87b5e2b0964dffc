package world

import (
	"fmt"

	"k8s.io/apimachinery/pkg/types"

	"github.com/wfconform/wfconform/engine/world/internal/proc"
)

// This file has what a user can do to a pod.

func (w *World) findPod(name string, uid types.UID) (*pod, error) {
	if p := w.pods[name]; p != nil && (uid == "" || uid == p.object.UID) {
		return p, nil
	}
	return nil, fmt.Errorf("pod %s: %w", name, ErrNotFound)
}

// DeletePod deletes a pod gracefully. Here and below, an empty uid matches any.
func (w *World) DeletePod(name string, uid types.UID) error {
	p, err := w.findPod(name, uid)
	if err == nil {
		p.delete()
	}
	return err
}

// ForceDeletePod removes a pod at once, with no word of how its containers ended.
func (w *World) ForceDeletePod(name string, uid types.UID) error {
	p, err := w.findPod(name, uid)
	if err == nil {
		p.remove()
	}
	return err
}

// Exec runs a command in a running container, stepping the world until it ends, and returns its output.
func (w *World) Exec(name, containerName string, command []string) (string, error) {
	p, err := w.findPod(name, "")
	if err != nil {
		return "", err
	}
	c := p.container(containerName)
	if c == nil || c.kernel == nil {
		return "", fmt.Errorf("container %s of pod %s is not running", containerName, name)
	}
	var output proc.Log
	status := -1
	c.kernel.Start(proc.Command{Args: command, Env: c.env, Dir: c.spec.WorkingDir, Stdout: &output, Stderr: &output, Exited: func(code int) { status = code }})
	for status < 0 && c.kernel != nil {
		if !w.Step() {
			return output.String(), fmt.Errorf("the command in pod %s does not end", name)
		}
	}
	if status < 0 {
		status = 128 + int(proc.SIGKILL)
	}
	if status != 0 {
		return output.String(), fmt.Errorf("command terminated with exit code %d", status)
	}
	return output.String(), nil
}

// Logs returns the end of what a container has written, for as long as its pod exists.
func (w *World) Logs(name, containerName string) (string, error) {
	p, err := w.findPod(name, "")
	if err != nil {
		return "", err
	}
	c := p.container(containerName)
	if c == nil {
		return "", fmt.Errorf("container %s of pod %s: %w", containerName, name, ErrNotFound)
	}
	return c.stdout.String() + c.stderr.String(), nil
}

// Activity says what a pod that has not ended is doing, or is empty.
func (w *World) Activity(name string) string {
	p := w.pods[name]
	if p == nil || p.ended {
		return ""
	}
	for _, c := range p.containers {
		if c.kernel != nil && c.kernel.Stalled != "" {
			return fmt.Sprintf("container %s counts as running for ever, because %s", c.spec.Name, c.kernel.Stalled)
		}
	}
	for _, c := range p.containers {
		if c.kernel != nil && c.awaited != "" {
			return "it waits for " + c.awaited + ", which nothing changes"
		} else if c.kernel != nil {
			return fmt.Sprintf("container %s is sleeping, or waiting for a file", c.spec.Name)
		}
	}
	return "its pod has not started"
}
