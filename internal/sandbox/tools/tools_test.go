package tools

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

func TestReleaseIsInstalledOnceAndOnlyWithItsChecksum(t *testing.T) {
	for _, name := range []string{"PATH", "HOME", "XDG_CACHE_HOME"} {
		t.Setenv(name, t.TempDir())
	}
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	files := tar.NewWriter(zipped)
	if err := errors.Join(files.AddFS(fstest.MapFS{"v1/prog": {Data: []byte("binary")}}), files.Close(), zipped.Close()); err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(http.FileServerFS(fstest.MapFS{
		"prog.tar.gz": {Data: archive.Bytes()},
		"right":       {Data: fmt.Appendf(nil, "%x  prog.tar.gz\n", sha256.Sum256(archive.Bytes()))},
		"wrong":       {Data: fmt.Appendf(nil, "%x  prog.tar.gz\n", sha256.Sum256(nil))},
	}))
	defer server.Close()
	program := Program{Name: "prog", release: &release{version: "v1", url: server.URL + "/prog.tar.gz", sumsURL: server.URL + "/wrong", member: "v1/prog"}}

	if _, err := program.Path(t.Context()); err == nil || !strings.Contains(err.Error(), "checksum") {
		t.Fatalf("with a wrong checksum: error = %v", err)
	}
	program.release.sumsURL = server.URL + "/right"
	for _, attempt := range []string{"download", "cache"} {
		path, err := program.Path(t.Context())
		if err != nil {
			t.Fatalf("%s: %v", attempt, err)
		}
		if got, err := os.ReadFile(path); string(got) != "binary" {
			t.Fatalf("%s: program = %q, %v", attempt, got, err)
		}
		server.Close()
	}
}
