// Command generate compiles the catalogue's kernels and writes the results into the module at ROOT.
//
//	go generate ./internal/kernelc
package main

import (
	"log"
	"os"

	"github.com/isomath/isomath/internal/catalogue"
	"github.com/isomath/isomath/internal/kernelc"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: generate ROOT")
	}
	files, err := kernelc.Generate(catalogue.Kernels(), os.Args[1])
	if err == nil {
		err = files.Write(os.Args[1])
	}
	if err != nil {
		log.Fatal(err)
	}
}
