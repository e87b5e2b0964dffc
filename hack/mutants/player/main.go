// Player is the reference engine in virtual time, as a program that mutants are built into. It judges nothing.
// It reads scripts from its standard input, and writes the file of each one's history as a value of package gob.
package main

import (
	"bytes"
	"context"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/hack/mutants/script"
	"github.com/wfconform/wfconform/internal/explore/oracle"
)

func main() {
	if err := play(json.NewDecoder(os.Stdin), gob.NewEncoder(os.Stdout)); err != nil {
		fmt.Fprintln(os.Stderr, "player:", err)
		os.Exit(2)
	}
}

func play(scripts *json.Decoder, histories *gob.Encoder) error {
	for scripts.More() {
		var next script.Script
		if err := scripts.Decode(&next); err != nil {
			return err
		}
		var file bytes.Buffer
		played := oracle.Simulate(context.Background(), next.Scenario(), world.Options{})
		if err := errors.Join(played.History.Write(&file), histories.Encode(file.Bytes())); err != nil {
			return err
		}
	}
	return nil
}
