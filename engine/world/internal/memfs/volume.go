package memfs

// Volume is a tree of files that several containers can mount.
type Volume struct {
	root    *Node
	version int
	waiters []func()
}

// NewVolume returns an empty volume.
func NewVolume() *Volume {
	v := &Volume{}
	v.root = &Node{volume: v, children: map[string]*Node{}}
	return v
}

func (v *Volume) changed() {
	v.version++
	for _, notify := range v.waiters {
		notify()
	}
	v.waiters = nil
}

// Node is a file or a directory.
type Node struct {
	// Pipe marks a named pipe. It holds data as a file does, so whoever opens one must own up to that.
	Pipe bool
	// Inert marks a file that is known not to be executable, as the mode of an artifact can say.
	Inert bool

	volume   *Volume
	children map[string]*Node
	data     []byte
}

// IsDir reports whether n is a directory.
func (n *Node) IsDir() bool { return n.children != nil }

// Data is the file's content. The caller must not change it.
func (n *Node) Data() []byte { return n.data }

// Append adds to the end of the file.
func (n *Node) Append(b []byte) {
	n.data = append(n.data, b...)
	n.volume.changed()
}

// Truncate empties the file.
func (n *Node) Truncate() {
	n.data = nil
	n.volume.changed()
}
