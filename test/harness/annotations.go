package harness

import (
	"fmt"
	"strings"
)

// Annotations returns annotations, given as "key: value", as a YAML map. A key
// without a slash gets the prefix.
func Annotations(prefix string, annotations []string) string {
	var entries []string
	for _, a := range annotations {
		key, value, _ := strings.Cut(a, ": ")
		if !strings.Contains(key, "/") {
			key = prefix + key
		}
		entries = append(entries, fmt.Sprintf("%s: %q", key, value))
	}
	return "{" + strings.Join(entries, ", ") + "}"
}
