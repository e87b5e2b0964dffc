package timing

// Node is the address of the node whose event, or whose pod's, the point is. Otherwise it is "".
func (p Point) Node() string {
	if event := events[p.Name]; event.node == nil && event.pod == nil {
		return ""
	}
	return p.Of
}
