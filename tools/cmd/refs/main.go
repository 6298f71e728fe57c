// Command refs rewrites the reference data that package conformance embeds. Run it in tools:
//
//	go run ./cmd/refs [FUNC ...]
package main

import (
	"errors"
	"log"
	"os"
	"path/filepath"

	"github.com/isomath/isomath/internal/catalogue"
	"github.com/isomath/isomath/internal/kernel"
	"github.com/isomath/isomath/internal/reference"
	"github.com/isomath/isomath/tools/internal/points"
	"github.com/isomath/isomath/tools/internal/recipes"
)

const randomPoints, seed = 1024, 1

func main() {
	log.SetFlags(0)
	functions, err := catalogue.Select(os.Args[1:])
	for _, f := range functions {
		err = errors.Join(err, write[float32](f), write[float64](f))
	}
	if err != nil {
		log.Fatal("refs: ", err)
	}
}

func write[T kernel.Float](f catalogue.Function) error {
	if f.DoubleOnly && kernel.Single[T]() {
		return nil
	}
	data, err := reference.Encode(f, points.Generate[T](f, recipes.References[f.Name], randomPoints, seed))
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join("..", "conformance", "data", reference.FileName[T](f)), data, 0o644)
}
