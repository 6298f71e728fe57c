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

// A job is n elements' fresh random inputs, so that nothing can be tuned to them, and room for the results. Each is column after column.
type job[T kernel.Float, E dispatch.Number] struct {
	x, y []T
	n    int
	call dispatch.Call[E]
}

func newJob[T kernel.Float, E dispatch.Number](f catalogue.Function, d sample.Distribution, n int) *job[T, E] {
	j := &job[T, E]{x: arguments[T](f, d, n), y: make([]T, n*f.Parts()), n: n}
	x, y := dispatch.Cast[E](j.x), dispatch.Cast[E](j.y)
	for i := range len(x) / n {
		j.call.In[i] = &x[i*n]
	}
	for i := range len(y) / n {
		j.call.Out[i] = &y[i*n]
	}
	copy(dispatch.Cast[T](j.call.Values[:])[f.InputParts():], sample.ParamWords[T](f, parameters(f)))
	return j
}

// moveTo makes c the call for the elements from i on.
func (j *job[T, E]) moveTo(c *dispatch.Call[E], i int) {
	x, y := dispatch.Cast[E](j.x), dispatch.Cast[E](j.y)
	for k := 0; k*j.n < len(x); k++ {
		c.In[k] = &x[k*j.n+i]
	}
	for k := 0; k*j.n < len(y); k++ {
		c.Out[k] = &y[k*j.n+i]
	}
}

func arguments[T kernel.Float](f catalogue.Function, d sample.Distribution, n int) []T {
	rows := make([]T, n*f.InputParts())
	sample.Fill(rows, f, d, rand.New(rand.NewPCG(rand.Uint64(), 0)))
	if len(f.Inputs) < 2 {
		return rows
	}
	columns := make([]T, len(rows))
	for i, v := range rows {
		columns[i%len(f.Inputs)*n+i/len(f.Inputs)] = v
	}
	return columns
}

// parameters returns f's typical parameters.
func parameters(f catalogue.Function) []float64 {
	values := make([]float64, len(f.Params), dispatch.MaxArgs)
	for i, param := range f.Params {
		values[i] = param.Typical
	}
	return values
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
	if f.Package == "elem" && heading != "Slices, group B" {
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
