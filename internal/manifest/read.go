// Package manifest lets the read-only commands see a cluster as it would be with
// some files applied, without writing to it.
//
// Of this module it imports only the source contract, for its indexes.
package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	yamlv3 "go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"
)

// maxSize is how much input is accepted in all.
const maxSize = 64 << 20

// Document is one object in a file.
type Document struct {
	*unstructured.Unstructured
	// Place is its file and line.
	Place string
}

// Read returns the objects in files, in the YAML and JSON files beneath
// directories, and, for "-", in stdin.
func Read(paths []string, stdin io.Reader) ([]Document, error) {
	r := reader{left: maxSize}
	for _, path := range paths {
		if path == "-" {
			if err := r.read("standard input", stdin); err != nil {
				return nil, err
			}
			continue
		}
		// The trailing separator follows a link to a directory.
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			path += string(filepath.Separator)
		}
		err := filepath.WalkDir(path, func(name string, entry fs.DirEntry, err error) error {
			switch hidden := name != path && strings.HasPrefix(filepath.Base(name), "."); {
			case err != nil:
				return err
			case hidden && entry.IsDir():
				return filepath.SkipDir
			case hidden, entry.IsDir(), name != path && !slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name))):
				return nil
			}
			return r.readFile(filepath.Clean(name))
		})
		if err != nil {
			return nil, err
		}
	}
	return r.documents, nil
}

type reader struct {
	left      int64
	documents []Document
}

func (r *reader) readFile(name string) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	return r.read(name, file)
}

func (r *reader) read(name string, from io.Reader) error {
	data, err := io.ReadAll(io.LimitReader(from, r.left+1))
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if r.left -= int64(len(data)); r.left < 0 {
		return fmt.Errorf("%s: the input is over %d MiB; plan it in parts", name, maxSize>>20)
	}
	for decoder := yamlv3.NewDecoder(bytes.NewReader(data)); ; {
		var node yamlv3.Node
		switch err := decoder.Decode(&node); {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return fmt.Errorf("%s: %w", name, err)
		}
		place := fmt.Sprintf("%s:%d", name, node.Content[0].Line)
		if err := r.add(place, &node); err != nil {
			return fmt.Errorf("%s: %w", place, err)
		}
	}
}

func (r *reader) add(place string, node *yamlv3.Node) error {
	if node.Content[0].Tag == "!!null" {
		return nil
	}
	if node.Content[0].Kind != yamlv3.MappingNode {
		return errors.New("this is no Kubernetes object")
	}
	// Values are typed the way kubectl does it, by YAML 1.1.
	text, err := yamlv3.Marshal(node)
	if err != nil {
		return err
	}
	if text, err = yaml.YAMLToJSON(text); err != nil {
		return err
	}
	obj := &unstructured.Unstructured{}
	if err := json.Unmarshal(text, &obj.Object); err != nil {
		return err
	}
	return r.addObject(place, obj)
}

func (r *reader) addObject(place string, obj *unstructured.Unstructured) error {
	switch {
	case obj.GetKind() == "" || obj.GetAPIVersion() == "":
		return errors.New("this object lacks apiVersion or kind")
	case strings.HasSuffix(obj.GetKind(), "List") && obj.IsList():
		list, err := obj.ToList()
		for i := 0; err == nil && i < len(list.Items); i++ {
			if err = r.addObject(fmt.Sprintf("%s, item %d", place, i+1), &list.Items[i]); err != nil {
				err = fmt.Errorf("item %d: %w", i+1, err)
			}
		}
		return err
	}
	r.documents = append(r.documents, Document{obj, place})
	return nil
}
