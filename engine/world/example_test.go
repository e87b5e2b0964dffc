package world_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/wfconform/wfconform/engine/world"
)

// A step that takes an hour and fails is retried once, in no real time.
func Example() {
	var ran []string
	w, err := world.New(context.Background(), world.Options{Stub: func(node world.Node) *world.Stub {
		ran = append(ran, node.Name)
		return &world.Stub{Duration: time.Hour, ExitCode: 1}
	}})
	if err != nil {
		log.Panic(err)
	}
	defer w.Close()
	if _, err := w.Create([]byte(`{"kind": "Workflow", "metadata": {"name": "w"}, "spec": {"entrypoint": "train", "templates": [
		{"name": "train", "retryStrategy": {"limit": 1}, "container": {"image": "trainer", "command": ["train"]}}]}}`)); err != nil {
		log.Panic(err)
	}
	start := w.Now()
	for w.Step() {
		continue
	}
	fmt.Println(ran, w.Now().Sub(start).Round(time.Minute), w.Err())
	// Output: [w(0) w(1)] 2h0m0s <nil>
}
