// Command which prints the path of each program named, installing it if need be. It gives the Makefile the
// same programs that the tests use.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"slices"

	"github.com/moorline/moorline/internal/sandbox/tools"
)

func main() {
	log.SetFlags(0)
	for _, name := range os.Args[1:] {
		i := slices.IndexFunc(tools.All, func(p tools.Program) bool { return p.Name == name })
		if i < 0 {
			log.Fatalf("%q is not one of the programs in internal/sandbox/tools", name)
		}
		path, err := tools.All[i].Path(context.Background())
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(path)
	}
}
