// Package atomicfile replaces files whole or not at all.
package atomicfile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// A File is a path and its new content.
type File struct {
	Path    string
	Content []byte
}

// Write replaces the files. It touches none until all are written out beside them, so a full disk leaves the old set.
func Write(files ...File) (err error) {
	var temps []string
	defer func() {
		for _, temp := range temps {
			err = errors.Join(err, os.Remove(temp))
		}
	}()
	for _, file := range files {
		if info, err := os.Stat(file.Path); err == nil && !info.Mode().IsRegular() {
			return fmt.Errorf("%s exists and is not a plain file", file.Path)
		}
		temp, err := os.CreateTemp(filepath.Dir(file.Path), "."+filepath.Base(file.Path)+"-*")
		if err != nil {
			return err
		}
		temps = append(temps, temp.Name())
		_, err = temp.Write(file.Content)
		if err = errors.Join(err, temp.Sync(), temp.Close(), os.Chmod(temp.Name(), 0o644)); err != nil {
			return err
		}
	}
	for _, file := range files {
		if err := os.Rename(temps[0], file.Path); err != nil {
			return err
		}
		temps = temps[1:]
	}
	return nil
}
