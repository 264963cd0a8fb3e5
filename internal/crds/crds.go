// Package crds holds the CustomResourceDefinitions that are generated from the
// types under api/. It imports nothing of this module.
package crds

import (
	"embed"
	"io"
	"io/fs"
)

//go:embed *.yaml
var files embed.FS

// Print writes all definitions as one YAML stream.
func Print(w io.Writer) error {
	names, err := fs.Glob(files, "*.yaml")
	if err != nil {
		return err
	}
	for _, name := range names {
		// Each generated file starts with a document separator.
		definition, err := files.ReadFile(name)
		if err != nil {
			return err
		}
		if _, err := w.Write(definition); err != nil {
			return err
		}
	}
	return nil
}
