package harness_test

import (
	"context"
	"fmt"
	"log"

	"github.com/wfconform/wfconform/harness"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
)

// The engine starts once, and plays one batch after another.
func Example() {
	ctx := context.Background()
	engine, err := target.Load("target.yaml", target.Options{})
	if err != nil {
		log.Fatal(err)
	}
	driver := harness.New(harness.Options{Target: engine, Cluster: harness.Kind, Notify: func(text string) { log.Print(text) }})
	defer driver.Close()
	if err := driver.Start(ctx); err != nil {
		log.Print(err)
		return
	}
	for _, folder := range []string{"scenarios/smoke", "scenarios/nightly"} {
		batch, err := scenario.LoadPath(folder)
		if err == nil {
			err = driver.Play(ctx, batch, func(result *harness.Result) { fmt.Println(result.Scenario.ID, result.Verdict().Outcome) })
		}
		if err != nil {
			log.Print(err)
			return
		}
	}
}
