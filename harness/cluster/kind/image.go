package kind

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path"

	"github.com/distribution/reference"

	"github.com/wfconform/wfconform/harness/cluster"
)

// fullName spells an image's name as the kubelet does: "busybox" is "docker.io/library/busybox:latest".
func fullName(name string) (string, error) {
	parsed, err := reference.ParseDockerRef(name)
	if err != nil {
		return "", err
	}
	return parsed.String(), nil
}

// checkImage finds an image's faults before a cluster is created for it.
func checkImage(image cluster.Image) error {
	parsed, err := reference.ParseDockerRef(image.Name)
	if err != nil {
		return err
	}
	if _, pinned := parsed.(reference.Digested); pinned {
		return errors.New("an image made of local files cannot be named by a digest")
	}
	for inside, source := range image.Files {
		if !path.IsAbs(inside) || path.Clean(inside) != inside || inside == "/" {
			return fmt.Errorf("%q is not a plain absolute path of a file", inside)
		}
		for parent := path.Dir(inside); parent != "/"; parent = path.Dir(parent) {
			if _, isFile := image.Files[parent]; isFile {
				return fmt.Errorf("%s is both a file and the folder of %s", parent, inside)
			}
		}
		if err := checkSource(source); err != nil {
			return err
		}
	}
	return nil
}

func checkSource(source string) error {
	info, err := os.Stat(source)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file", source)
	}
	file, err := os.Open(source)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	magic, err := io.ReadAll(io.LimitReader(file, 4))
	if err != nil {
		return err
	}
	const machO, windows = "\xcf\xfa\xed\xfe", "MZ\x90\x00"
	if bytes.Equal(magic, []byte(machO)) || bytes.Equal(magic, []byte(windows)) {
		return fmt.Errorf("%s is not a Linux program, so a node cannot run it: build it with GOOS=linux", source)
	}
	return nil
}
