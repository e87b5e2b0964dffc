package api

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

const (
	// compressAbove is the size, as JSON, from which a workflow's nodes are compressed. It is Argo's,
	// and leaves room below etcd's 1.5 MiB for whoever else edits the workflow.
	compressAbove = 1 << 20
	// maxInflated keeps a few crafted bytes from using up the memory that all workflows share.
	maxInflated = 128 << 20
)

// ErrTooLarge is returned for nodes that could be stored compressed, but would not be read again.
var ErrTooLarge = fmt.Errorf("the nodes are too large: over %d MiB", maxInflated>>20)

// ForStorage returns the workflow as it is to be written: with CompressedNodes in place of Nodes if it is large.
func (w *Workflow) ForStorage() (*Workflow, error) {
	rest := *w
	rest.Status.Nodes, rest.Status.CompressedNodes = nil, nil
	others, othersErr := json.Marshal(&rest)
	nodes, nodesErr := json.Marshal(w.Status.Nodes)
	if err := errors.Join(othersErr, nodesErr); err != nil {
		return nil, err
	}
	if len(w.Status.Nodes) == 0 || len(others)+len(nodes) <= compressAbove {
		rest.Status.Nodes = w.Status.Nodes
		return &rest, nil
	}
	if len(nodes) > maxInflated {
		return nil, ErrTooLarge
	}
	var compressed bytes.Buffer
	writer := gzip.NewWriter(&compressed)
	_, err := writer.Write(nodes)
	if err := errors.Join(err, writer.Close()); err != nil {
		return nil, fmt.Errorf("compressing the nodes: %w", err)
	}
	rest.Status.CompressedNodes = compressed.Bytes()
	return &rest, nil
}

// inflate fills Nodes from CompressedNodes, if there are any.
func (s *Status) inflate() error {
	if len(s.CompressedNodes) == 0 {
		return nil
	}
	reader, err := gzip.NewReader(bytes.NewReader(s.CompressedNodes))
	if err != nil {
		return err
	}
	nodes, err := io.ReadAll(io.LimitReader(reader, maxInflated+1))
	if err != nil {
		return err
	} else if len(nodes) > maxInflated {
		return ErrTooLarge
	}
	s.Nodes = nil
	return json.Unmarshal(nodes, &s.Nodes)
}
