package engine

import (
	"log/slog"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	builtin "k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/moorline/moorline/internal/source"
)

// Served reports whether the API server serves an object's type.
func Served(kube client.Client, obj client.Object) (bool, error) {
	gvk, err := kube.GroupVersionKindFor(obj)
	if err != nil {
		return false, err
	}
	if _, err = kube.RESTMapper().RESTMapping(gvk.GroupKind(), gvk.Version); meta.IsNoMatchError(err) {
		return false, nil
	}
	return err == nil, err
}

// Available returns the sources whose CRDs are installed, and logs the others. One that has only some of its CRDs
// gets a warning, since there may be objects that it would have served, unless the cluster does without the Gateway API.
func Available(kube client.Client, sources []source.Source) ([]source.Source, error) {
	var available []source.Source
	for _, src := range sources {
		var missing []string
		log := slog.Info
		for _, w := range src.Info().Watches {
			served, err := Served(kube, w.Object)
			if err != nil {
				return nil, err
			}
			switch gvk, _ := kube.GroupVersionKindFor(w.Object); {
			case w.Optional || builtin.Scheme.IsGroupRegistered(gvk.Group):
			case served:
				log = slog.Warn
			default:
				missing = append(missing, gvk.GroupKind().String())
			}
		}
		if slices.Contains(missing, "Gateway.gateway.networking.k8s.io") {
			log = slog.Info
		}
		if len(missing) > 0 {
			log("Source is off because CRDs are not installed; install them and start again", "source", src.Info().Name, "missing", missing)
			continue
		}
		available = append(available, src)
	}
	return available, nil
}
