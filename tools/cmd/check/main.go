// Command check measures the slice forms against live Arb, on fresh random
// points and on all the hard places that the recipes know. It exits 1 if a bound is broken.
//
//	go run ./cmd/check [-n POINTS] [-seed SEED] [FUNC ...]
package main

import (
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"

	"github.com/isomath/isomath/internal/catalogue"
	"github.com/isomath/isomath/internal/reference"
	"github.com/isomath/isomath/internal/registry"
	"github.com/isomath/isomath/tools/internal/points"
	"github.com/isomath/isomath/tools/internal/recipes"
)

func main() {
	log.SetFlags(0)
	n := flag.Int("n", 20000, "random points for each function and type; the recipes add about as many")
	seed := flag.Uint64("seed", rand.Uint64N(1e9), "seed of the random points")
	flag.Parse()
	functions, err := catalogue.Select(flag.Args())
	if err != nil {
		log.Fatal("check: ", err)
	}
	fmt.Println("seed", *seed)
	ok := true
	for _, f := range functions {
		ok = check[float32](f, *n, *seed) && ok
		ok = check[float64](f, *n, *seed) && ok
	}
	if !ok {
		os.Exit(1)
	}
}

func check[T float32 | float64](f catalogue.Function, n int, seed uint64) bool {
	all := points.Generate[T](f, recipes.References[f.Name], n, seed)
	args := reference.Rows(f, all)
	got := make([]T, len(all)*f.Parts())
	registry.BatchesOf[T](f).Slice(got, args)
	total, regions := reference.Measure(f, all, got)
	fmt.Printf("%s %s: %d points, %d beyond the bound\n", f.Name, reference.TypeName[T](), total.Points, total.Broken)
	for region, s := range regions {
		if s.Points == 0 || region == int(reference.Special) && s.Broken == 0 {
			continue
		}
		fmt.Printf("  %-12s %.3f ULP", reference.Region(region), s.Max.Norm)
		if f.Complex {
			fmt.Printf(", %.3f in a component", s.Max.Part)
		}
		worst := got[s.Worst*f.Parts():][:f.Parts()]
		fmt.Printf("; worst at %v, which gave %v\n", args[s.Worst*f.Args():][:f.Args()], worst)
	}
	return total.Broken == 0
}
