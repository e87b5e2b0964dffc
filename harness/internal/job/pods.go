package job

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"strconv"
	"time"

	"k8s.io/client-go/rest"
)

// ServeProgram is the keeper. It gives the running program to any who ask, and nothing else, until ctx ends.
func ServeProgram(ctx context.Context, listener net.Listener) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /{$}", func(w http.ResponseWriter, request *http.Request) { http.ServeFile(w, request, self) })
	server := &http.Server{Handler: routes, ReadHeaderTimeout: time.Minute}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// Shard is this pod's part in a Job.
type Shard struct {
	// Number counts from 1.
	Number int

	keeper keeper
}

// Join writes the Job's input into a new folder. Call it in the pod of a shard.
func Join(ctx context.Context, namespace, id, dir string) (*Shard, error) {
	index, err := strconv.Atoi(os.Getenv("JOB_COMPLETION_INDEX"))
	if err != nil {
		return nil, errors.New("this is not a pod of an Indexed Job")
	}
	config, err := rest.InClusterConfig()
	if err != nil {
		return nil, err
	}
	s := &Shard{Number: index + 1, keeper: keeperOf(config, namespace, id)}
	return s, s.keeper.get(ctx, inputName, dir)
}

// Deliver hands a folder to the keeper as the shard's result.
func (s *Shard) Deliver(ctx context.Context, dir string) error {
	files, err := ReadFiles(dir)
	if err != nil {
		return err
	}
	return s.keeper.put(ctx, resultName(s.Number), files)
}

func resultName(shard int) string { return fmt.Sprint("shard-", shard) }
