// Package spelling finds the name that a mistyped one was meant to be. It
// imports no other internal package.
package spelling

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the candidate closest to word, letter case aside, and the
// number of edits between the two. The earliest candidate wins a tie.
func Nearest(word string, candidates []string) (nearest string, edits int) {
	word = strings.ToLower(word)
	for i, candidate := range candidates {
		if d := levenshtein.ComputeDistance(word, strings.ToLower(candidate)); i == 0 || d < edits {
			nearest, edits = candidate, d
		}
	}
	return nearest, edits
}
