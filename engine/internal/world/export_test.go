package world

// Logs returns the end of what a container has written.
func (w *World) Logs(pod, container string) string {
	c := w.pods[pod].container(container)
	return c.stdout.String() + c.stderr.String()
}
