package harness

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"path"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// losses has the names of the Stacks that a controller has yet to fail to put back.
type losses struct{ names sync.Map }

// LoseStack deletes a Stack for good, as if no controller had held it, and leaves the controllers running.
func (w *World) LoseStack(ref string) {
	w.t.Helper()
	w.losses.names.Store(path.Base(ref), true)
	w.Delete(ref)
}

// thwartRestoring answers the first attempt to create a lost Stack as if it existed, on which a controller gives up its copy.
func (l *losses) thwartRestoring(w http.ResponseWriter, r *http.Request, next http.Handler) {
	if r.Method != http.MethodPost || path.Base(r.URL.Path) != "stacks" {
		next.ServeHTTP(w, r)
		return
	}
	body, err := io.ReadAll(r.Body)
	var stack metav1.PartialObjectMetadata
	if err != nil || json.Unmarshal(body, &stack) != nil {
		panic(http.ErrAbortHandler)
	}
	if _, isLost := l.names.LoadAndDelete(stack.Name); !isLost {
		r.Body = io.NopCloser(bytes.NewReader(body))
		next.ServeHTTP(w, r)
		return
	}
	refusal := apierrors.NewAlreadyExists(schema.GroupResource{Resource: "stacks"}, stack.Name).Status()
	refusal.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(http.StatusConflict)
	// The controller may have gone meanwhile.
	_ = json.NewEncoder(w).Encode(refusal)
}
