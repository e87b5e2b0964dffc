package job

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strconv"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/rest"

	"github.com/wfconform/wfconform/harness/internal/podexec"
	"github.com/wfconform/wfconform/harness/programs"
)

// Files are contents by their paths, with slashes, in one folder.
type Files map[string][]byte

// ReadFiles reads all that is in a folder.
func ReadFiles(dir string) (Files, error) {
	files, folder := Files{}, os.DirFS(dir)
	return files, fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = fs.ReadFile(folder, name)
		}
		return err
	})
}

// pack makes a zip archive, which shows if it was cut short.
func (f Files) pack() ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	archive.RegisterCompressor(zip.Deflate, func(out io.Writer) (io.WriteCloser, error) { return flate.NewWriter(out, flate.BestSpeed) })
	for _, name := range slices.Sorted(maps.Keys(f)) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		header.SetMode(0o700) // Some are programs.
		file, err := archive.CreateHeader(header)
		if err == nil {
			_, err = file.Write(f[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return packed.Bytes(), err
}

const (
	// put takes the size, since a stream that is cut short looks like one that has ended.
	putScript = `cat >"$0.$$" && [ "$(wc -c <"$0.$$")" -eq "$1" ] && mv "$0.$$" "$0"`
	getScript = `if [ -e "$0" ]; then cat "$0"; else printf ` + absent + `; fi`
	absent    = "absent"

	transferTries, transferWithin = 5, 10 * time.Minute
)

// keeper reaches the files in the keeper's pod. It goes through exec, so only those who have that right can read or replace them.
type keeper struct{ podexec.Container }

func keeperOf(config *rest.Config, namespace, id string) keeper {
	return keeper{podexec.Container{Config: config, Namespace: namespace, Pod: Name(id), Name: programs.CLI}}
}

func pathOf(name string) string { return "/tmp/" + name + ".zip" }

// put stores files under a name. They appear whole, in place of any others.
func (k keeper) put(ctx context.Context, name string, files Files) error {
	packed, err := files.pack()
	if err != nil {
		return err
	}
	return transfer(ctx, "store "+name+" in the pod "+k.Pod, func(ctx context.Context) error {
		return k.Run(ctx, []string{"sh", "-c", putScript, pathOf(name), strconv.Itoa(len(packed))}, bytes.NewReader(packed), io.Discard)
	})
}

// get writes the files of a name into a new folder. If there are none, its error is fs.ErrNotExist.
func (k keeper) get(ctx context.Context, name, dir string) error {
	var archive *zip.Reader
	err := transfer(ctx, "fetch "+name+" from the pod "+k.Pod, func(ctx context.Context) (err error) {
		var packed bytes.Buffer
		if err := k.Run(ctx, []string{"sh", "-c", getScript, pathOf(name)}, nil, &packed); err != nil {
			return err
		} else if packed.Len() == len(absent) && packed.String() == absent {
			return fs.ErrNotExist
		}
		archive, err = zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len()))
		return err
	})
	if err != nil {
		return err
	}
	// This refuses a link, and a path that leads out of the folder.
	return os.CopyFS(dir, archive)
}

func transfer(ctx context.Context, what string, try func(context.Context) error) error {
	for tries := 1; ; tries++ {
		limited, cancel := context.WithTimeout(ctx, transferWithin)
		err := try(limited)
		cancel()
		if err == nil {
			return nil
		} else if tries == transferTries || errors.Is(err, fs.ErrNotExist) || isRefusal(err) || !pause(ctx, time.Duration(tries)*time.Second) {
			return fmt.Errorf("%s: %w", what, err)
		}
	}
}

// isRefusal reports an answer that asking again will not change.
func isRefusal(err error) bool { return apierrors.IsForbidden(err) || apierrors.IsUnauthorized(err) }

// pause reports false if ctx ends first.
func pause(ctx context.Context, length time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(length):
		return true
	}
}
