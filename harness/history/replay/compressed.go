package replay

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"io"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"
	"k8s.io/apimachinery/pkg/util/json"
)

// mostInflated is far more than the nodes that fit into a stored object.
const mostInflated = 256 << 20

// inflateNodes undoes the compression that engines apply to a large status.
func inflateNodes(object map[string]any) error {
	status, _ := object["status"].(map[string]any)
	encoded, _ := status["compressedNodes"].(string)
	if encoded == "" {
		return nil
	}
	compressed, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		return err
	}
	inflated, err := inflate(compressed)
	if err != nil {
		return fmt.Errorf("it cannot be read as gzip, zstd or brotli: %w", err)
	}
	var nodes map[string]any
	if err := json.Unmarshal(inflated, &nodes); err != nil {
		return err
	}
	status["nodes"] = nodes
	delete(status, "compressedNodes")
	return nil
}

// inflate tells the format by its first bytes. Brotli alone has none of its own.
func inflate(compressed []byte) ([]byte, error) {
	var reader io.Reader
	switch source := bytes.NewReader(compressed); {
	case bytes.HasPrefix(compressed, []byte("\x1f\x8b")):
		decoder, err := gzip.NewReader(source)
		if err != nil {
			return nil, err
		}
		reader = decoder
	case bytes.HasPrefix(compressed, []byte("\x28\xb5\x2f\xfd")):
		decoder, err := zstd.NewReader(source, zstd.WithDecoderConcurrency(1))
		if err != nil {
			return nil, err
		}
		defer decoder.Close()
		reader = decoder
	default:
		reader = brotli.NewReader(source)
	}
	inflated, err := io.ReadAll(io.LimitReader(reader, mostInflated+1))
	if len(inflated) > mostInflated {
		return nil, fmt.Errorf("it holds over %d MiB", mostInflated>>20)
	}
	return inflated, err
}
