// Package reference writes the generated part of the manual's pages on custom resources, flags, reasons and metrics. Only
// tests import it, so it adds nothing to the program. Of this module it imports only crds.
package reference

import (
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/google/go-cmp/cmp"
)

//go:generate go test . ../../cmd/moorline -run PageIsCurrent -update

// A page is written by hand, except for what stands between these two lines.
const (
	beginMark = "<!-- make generate writes what follows. Do not edit it. -->\n"
	endMark   = "<!-- Here ends what make generate writes. -->\n"
)

// Sync makes sure that the generated part of a page is the given text. With update it writes the page, and without it
// returns the difference as an error.
func Sync(path, text string, update bool) error {
	present, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	head, rest, _ := strings.Cut(string(present), beginMark)
	_, tail, isMarked := strings.Cut(rest, endMark)
	if !isMarked {
		return fmt.Errorf("%s needs these two lines:\n%s%s", path, beginMark, endMark)
	}
	wanted := head + beginMark + text + "\n" + endMark + tail
	if update {
		return os.WriteFile(path, []byte(wanted), 0o644)
	}
	diff := cmp.Diff(string(present), wanted)
	if diff != "" {
		return fmt.Errorf("%s is out of date; run make generate:\n%s", path, diff)
	}
	return nil
}

// markdown collects the blocks of a page, each of which begins with an empty line.
type markdown struct{ strings.Builder }

// block adds a heading or a paragraph.
func (m *markdown) block(format string, args ...any) {
	fmt.Fprintf(m, "\n"+format+"\n", args...)
}

// table begins a table, to which row adds.
func (m *markdown) table(columns ...string) {
	m.WriteString("\n")
	m.row(columns...)
	m.WriteString(strings.Repeat("|---", len(columns)) + "|\n")
}

func (m *markdown) row(cells ...string) {
	for _, cell := range cells {
		m.WriteString("| " + strings.ReplaceAll(oneLine(cell), "|", `\|`) + " ")
	}
	m.WriteString("|\n")
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// code sets each text as code, with commas between them. An empty text gives nothing.
func code(texts ...string) string {
	joined := strings.Join(texts, "`, `")
	if joined == "" {
		return ""
	}
	return "`" + joined + "`"
}

var (
	escaper  = strings.NewReplacer("*", `\*`, "<", `\<`, "$", `\$`)
	flagName = regexp.MustCompile(`\B--[a-z][-a-z0-9]*(=[a-z]+)?`)
)

// plain turns text that was written for a terminal into Markdown.
func plain(text string) string {
	return flagName.ReplaceAllString(escaper.Replace(oneLine(text)), "`$0`")
}
