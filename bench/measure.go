package main

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/isomath/isomath/internal/catalogue"
	"github.com/isomath/isomath/internal/dispatch"
	"github.com/isomath/isomath/internal/kernel"
	"github.com/isomath/isomath/internal/sample"
)

// elements is enough different arguments that no branch predictor learns them.
const elements = 1 << 18

// arguments returns fresh random arguments, so that nothing can be tuned to them.
func arguments[T kernel.Float](f catalogue.Function, d sample.Distribution, n int) []T {
	x := make([]T, n*f.Parts())
	sample.Fill(x, f, d, rand.New(rand.NewPCG(rand.Uint64(), 0)))
	return x
}

// parameters returns f's typical parameters.
func parameters(f catalogue.Function) (p dispatch.Params[float64]) {
	for i, param := range f.Params {
		p[i] = param.Typical
	}
	return p
}

// bound returns a loop with f's typical parameters, which are real, filled in.
func bound[T kernel.Float, E dispatch.Number](f catalogue.Function, loop dispatch.Loop[E]) func(dst, x []E) {
	var p dispatch.Params[E]
	for i, value := range parameters(f) {
		dispatch.Cast[T](p[:])[i] = T(value)
	}
	return func(dst, x []E) { loop(dst, x, p) }
}

// A contestant is one implementation and its best time for one pass, in seconds.
type contestant struct {
	name    string
	run     func()
	seconds float64
}

// race times the contestants in turn, round after round, so that a noisy moment favours none.
func race(contestants ...*contestant) {
	const rounds, turn = 7, 5 * time.Millisecond
	for _, c := range contestants {
		c.seconds = math.Inf(1)
	}
	for range rounds {
		for _, c := range contestants {
			for begin := time.Now(); time.Since(begin) < turn; {
				start := time.Now()
				c.run()
				c.seconds = min(c.seconds, time.Since(start).Seconds())
			}
		}
	}
}

func (c *contestant) nanoseconds(n int) float64 { return 1e9 * c.seconds / float64(n) }

// groups collects speed-ups by heading.
type groups map[string][]float64

// add records a speed-up and returns it as text. The elementary functions are summed up apart from the special ones.
func (g groups) add(heading string, f catalogue.Function, theirs, ours float64) string {
	if f.Package == "elem" {
		heading += ", elementary"
	}
	g[heading] = append(g[heading], theirs/ours)
	return fmt.Sprintf("%.2f×", theirs/ours)
}

// report prints the geometric mean and the least of each group.
func (g groups) report() {
	fmt.Println()
	for _, heading := range slices.Sorted(maps.Keys(g)) {
		sum := 0.0
		for _, x := range g[heading] {
			sum += math.Log(x)
		}
		fmt.Printf("%s: geometric mean %.2f×, least %.2f×.\n", heading, math.Exp(sum/float64(len(g[heading]))), slices.Min(g[heading]))
	}
}

func printHeader(title string, cells ...string) {
	fmt.Printf("\n%s\n\n", title)
	printRow(cells...)
	fmt.Println(strings.Repeat("|---", len(cells)) + "|")
}

func printRow(cells ...string) { fmt.Println("|", strings.Join(cells, " | "), "|") }
