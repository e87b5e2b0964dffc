package proxy

import "slices"

// Abandoned reports that the proxy has noticed the sender of a held write go.
func (p *Proxy) Abandoned() bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return slices.ContainsFunc(p.writeFaults, func(f *writeFault) bool { return f.abandoned })
}
